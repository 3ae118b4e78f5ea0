"""Many classes from binary classifiers: one-vs-all, one-vs-one, and error-correcting codes.

Each scheme is a code, with a row per class and a column per classifier. An entry of +1 or −1 is
the label that the classifier learns for that class; 0 means that it never sees the class.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np

from . import codes
from .arrays import Indices, Labels, Matrix
from .decomposition import Decomposition, is_multilabel, label_table
from .inputs import checks
from .inputs.subsets import training_samples
from .splits import paired

MAX_PAIRED_CLASSES = 200  # 19,900 classifiers


@dataclass(eq=False)
class OneVsAll(Decomposition):
    """N classifiers, each for one class against the rest. The highest score wins.

    If y is a table of 0s and 1s with a column per label, a sample may have several labels, or
    none. Then each classifier answers for its own label, and `predict` returns such a table.
    """

    classifier: Any

    def make_code(self, N: int) -> Indices:
        return 2 * np.eye(N, dtype=int) - 1

    def combine(self, f: Matrix) -> Matrix:
        return f

    def fit(self, X: Any, y: Any) -> Self:
        if not is_multilabel(y):
            super().fit(X, y)
            self.multilabel_ = False
            return self
        X, y = paired(training_samples(self, X), y)
        labels, table = label_table(y)
        self._fit_columns(X, code=np.where(table, 1, -1), index=np.arange(len(table)))
        self.classes_, self.code_ = labels, self.make_code(len(labels))
        self.multilabel_, self._dtype = True, table.dtype
        return self

    def predict(self, X: Any) -> Labels:
        f = self.decision_function(X)
        return (f >= 0).astype(self._dtype) if self.multilabel_ else self.classes_[f.argmax(axis=1)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags


@dataclass(eq=False)
class OneVsOne(Decomposition):
    """N(N − 1)/2 classifiers, one for each pair of classes. The most votes win.

    Between classes with equally many votes, the larger sum of margins decides.
    """

    classifier: Any

    def make_code(self, N: int) -> Indices:
        if N > MAX_PAIRED_CLASSES:
            raise ValueError(
                f"y has {N} classes, and one-vs-one takes at most {MAX_PAIRED_CLASSES}. "
                "Use OneVsAll or ECOC, or SVR if y is a measurement."
            )
        code = np.zeros((N, N * (N - 1) // 2), dtype=int)
        for column, (i, j) in enumerate(combinations(range(N), 2)):
            code[i, column], code[j, column] = -1, +1
        return code

    def combine(self, f: Matrix) -> Matrix:
        margin = f @ self.code_.T
        # The second term lies between −⅓ and ⅓, so it can break a tie but never outweigh a vote.
        return count_votes(f, self.code_) + margin / (3 * (1 + abs(margin)))

    def votes(self, X: Any) -> Indices:
        """How many of its N − 1 duels each class wins: a column per class."""
        return count_votes(self.margins(X), self.code_).astype(int)


def count_votes(f: Matrix, code: Indices) -> Matrix:
    """A classifier votes for its +1 class where f ≥ 0, and for its −1 class elsewhere."""
    plus = (f >= 0).astype(float)
    return plus @ (code > 0).T + (1 - plus) @ (code < 0).T


@dataclass(eq=False)
class ECOC(Decomposition):
    """A classifier for each column of an error-correcting code. The nearest codeword wins.

    `code` is "exhaustive", "random" (with `bits` columns), or your own table of ±1 with a row per
    class, in sorted order. "auto" is exhaustive up to 6 classes, and random beyond.
    `distance` is "euclidean", "cosine", "manhattan" or "hamming".
    """

    classifier: Any
    code: Any = "auto"
    distance: str = "euclidean"
    bits: int | None = None
    seed: int = 0

    def make_code(self, N: int) -> Indices:
        checks.one_of("distance", self.distance, codes.DISTANCES)
        return codes.make_code(self.code, N, self.bits, self.seed)

    def combine(self, f: Matrix) -> Matrix:
        return -codes.distances(f, self.code_, self.distance)

    @property
    def minimum_distance_(self) -> int:
        """The fewest bits in which two of the codewords differ."""
        self._check_fitted()
        return codes.minimum_distance(self.code_)
