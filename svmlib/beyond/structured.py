"""A structured SVM: it tags a whole sentence at once, so that each tag can lean on the one before.

A tagging t of a sentence x scores ⟨w, φ(x, t)⟩, where φ counts every (word feature, tag) and every
(previous tag, tag). The right tagging must beat each other one by its number of mistakes:

    minimise ½‖w‖² + C Σᵢ maxₜ [mistakes(t, yᵢ) + ⟨w, φ(xᵢ, t)⟩ − ⟨w, φ(xᵢ, yᵢ)⟩]

The dual has an α for every tagging of every sentence, and a sentence's α sum to C. Nearly all are
zero, and Viterbi's algorithm finds the next one worth raising.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Indices, Matrix
from ..base import Estimator, checks, warn
from .sequences import check_sentences, check_tags, loss_augmented_viterbi, viterbi, word_features


class Sentence:
    """A training sentence, with the few taggings whose α is above zero.

    w has a column per tag, and a row for each previous tag, for the start, and for each feature.
    """

    def __init__(self, rows: list[list[int]], truth: Indices, N: int, C: float, chain: bool):
        self.truth, self.N, self.chain = truth, N, chain
        self.rows = np.concatenate(rows)
        self.word = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        self.first = np.searchsorted(self.word, np.arange(len(rows)))
        self.right = self.phi(truth)
        self.taggings, self.mistakes, self.alpha = self.right[None], np.zeros(1), np.array([C])

    def phi(self, tags: Indices) -> Indices:
        """φ(x, tags), as the positions in w.flat that it counts."""
        emitted = self.rows * self.N + tags[self.word]
        previous = np.concatenate([[self.N], tags[:-1]])
        return np.concatenate([emitted, previous * self.N + tags]) if self.chain else emitted

    def rival(self, w: Matrix) -> tuple[Indices, int]:
        """φ and the mistakes of the tagging that violates its margin most."""
        emission = np.add.reduceat(w[self.rows], self.first)
        emission[0] += w[self.N]
        tags = loss_augmented_viterbi(emission, w[: self.N], self.truth)
        return self.phi(tags), int(np.count_nonzero(tags != self.truth))

    def slack(self, w: Matrix) -> float:
        phi, mistakes = self.rival(w)
        return float(mistakes + w.take(phi).sum() - w.take(self.right).sum())

    def add_rival(self, w: Matrix) -> None:
        """Take the worst violator in, and let go of the taggings whose α is zero."""
        phi, mistakes = self.rival(w)
        keep = self.alpha > 0
        self.taggings = np.concatenate([self.taggings[keep], [phi]])
        self.mistakes = np.append(self.mistakes[keep], mistakes)
        self.alpha = np.append(self.alpha[keep], 0.0)

    def improve(self, w: Matrix) -> float:
        """An SMO step, moving α to the worst violator. Returns this sentence's gap before it."""
        value = self.mistakes + w.take(self.taggings).sum(axis=1)
        up, down = value.argmax(), np.where(self.alpha > 0, value, np.inf).argmin()
        gap = float(self.alpha @ (value[up] - value))
        if value[up] - value[down] > 1e-12:
            differ = self.taggings[up] != self.taggings[down]
            a, b = self.taggings[up][differ], self.taggings[down][differ]
            # step = gain / ‖φ(up) − φ(down)‖², as far as α(down) allows
            counts = Counter(a.tolist())
            counts.subtract(b.tolist())
            curvature = sum(count * count for count in counts.values())
            step = min(self.alpha[down], (value[up] - value[down]) / max(curvature, 1e-12))
            self.alpha[up] += step
            self.alpha[down] -= step
            np.add.at(w.ravel(), a, -step)
            np.add.at(w.ravel(), b, step)
        return gap


@dataclass(eq=False)
class StructuredSVM(Estimator):
    """Tags sequences of words. X is a list of word lists, and y the matching list of tag lists."""

    C: float = 1.0
    features: Callable[[str], Iterable[str]] = word_features
    transitions: bool = True
    tol: float = 0.05
    max_epochs: int = 100
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        C, tol = checks.positive("C", self.C), checks.positive("tol", self.tol)
        epochs = checks.whole("max_epochs", self.max_epochs)
        X = check_sentences(X)
        tags = check_tags(y, X)
        classes, index = checks.classes(tags, len(tags))
        truths, N = np.split(index, np.cumsum([len(words) for words in X])), len(classes)

        names: dict[str, int] = {}
        rows = {
            word: [N + 1 + names.setdefault(name, len(names)) for name in self._describe(word)]
            for word in dict.fromkeys(word for words in X for word in words)
        }
        sentences = [
            Sentence([rows[word] for word in words], truth, N, C, self.transitions)
            for words, truth in zip(X, truths, strict=False)
            if words
        ]
        w = np.zeros((N + 1 + len(names), N))
        self.duality_gap_ = train(sentences, w, C, tol, epochs, np.random.default_rng(self.seed))
        self.classes_, self.features_ = classes, names
        self.transition_, self.start_, self.w_ = w[:N], w[N], w[N + 1 :]
        if self.duality_gap_ > tol:
            warn(
                f"After {epochs} epochs the duality gap is {self.duality_gap_:.2g}, above "
                f"tol={tol:g}. A smaller C converges sooner; or raise max_epochs."
            )
        return self

    def _describe(self, word: str) -> list[str]:
        return ["any word", *self.features(word)]

    def emissions(self, words: Sequence[str]) -> Matrix:
        """The score of each tag (column) for each word (row). The first row includes `start_`."""
        self._check()
        (words,) = check_sentences([words])
        scores = np.zeros((len(words), len(self.classes_)))
        for i, word in enumerate(words):
            known = [self.features_[f] for f in self._describe(word) if f in self.features_]
            scores[i] = self.w_[known].sum(axis=0)
        scores[:1] += self.start_
        return scores

    def predict(self, X: Any) -> list[list[Any]]:
        """The best tagging of each sentence."""
        paths = (viterbi(self.emissions(words), self.transition_) for words in check_sentences(X))
        return [self.classes_[path].tolist() for path in paths]

    def score(self, X: Any, y: Any) -> float:
        """The fraction of words tagged correctly."""
        predicted = self.predict(X)
        return float(np.mean(check_tags(predicted, predicted) == check_tags(y, predicted)))


def train(
    sentences: list[Sentence], w: Matrix, C: float, tol: float, epochs: int, rng: Any
) -> float:
    """Raise the dual, changing w in place. Returns the relative duality gap."""
    gaps = np.zeros(len(sentences))
    for epoch in range(1, epochs + 1):
        for i in rng.permutation(len(sentences)):
            sentences[i].add_rival(w)
            gaps[i] = sentences[i].improve(w)
        estimate = gaps.sum()
        for _ in range(5):  # cheap passes without Viterbi, over the sentences most in need
            for i in rng.permutation(np.flatnonzero(gaps > 0.3 * gaps.mean())):
                gaps[i] = sentences[i].improve(w)
        # dual = Σ α·mistakes − ½‖w‖², and primal = ½‖w‖² + C Σ slack
        dual = sum(s.alpha @ s.mistakes for s in sentences) - np.vdot(w, w) / 2
        if estimate <= tol * (dual + estimate) or epoch == epochs:
            primal = np.vdot(w, w) / 2 + C * sum(s.slack(w) for s in sentences)
            gap = max(0.0, float(1 - dual / primal))
            if gap <= tol:
                break
    return gap
