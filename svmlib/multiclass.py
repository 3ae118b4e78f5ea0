"""Many classes from binary classifiers: one-vs-all, one-vs-one, and error-correcting codes.

Each scheme is a code, with a row per class and a column per classifier. An entry of +1 or −1 is
the label that the classifier learns for that class; 0 means that it never sees the class.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, Self

import numpy as np

from . import codes
from .arrays import Indices, Labels, Matrix
from .base import Always, Classifier, Task, by_sample, checks, fit_all, in_blocks, training_samples
from .solver.team import team

MAX_CLASSES, MAX_PAIRED_CLASSES = 1000, 200  # 200 classes have 19,900 pairs
SCORES = 2**21  # the most that a prediction holds at a time: 16 MB


class Scheme(Classifier):
    """A scheme writes `make_code(N)`, and `combine(f)` to give each class a score."""

    classifier: Any
    make_code: Any
    combine: Any
    wraps = "classifier"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        samples, fresh = training_samples(self, X), copy(self)  # so a failure changes nothing
        tasks = list(fresh.decompose(np.arange(len(samples)), y, sample_weight))
        vars(self).update(vars(fresh.take_on(fit_all(samples, tasks))))
        return self._fitted_on(X)

    def decompose(self, rows: Indices, y: Any, sample_weight: Any) -> Iterator[Task]:
        """A binary task for each column of the code."""
        m, multilabel = len(rows), self.multilabel and checks.is_multilabel(y)
        classes, y = checks.label_table(y, m) if multilabel else checks.classes(y, m, MAX_CLASSES)
        classifier, weight = by_sample(self.classifier, sample_weight, classes, y)
        self.classes_, self.code_, self.rows_ = classes, self.make_code(len(classes)), []
        self.multilabel_, self._dtype = multilabel, y.dtype
        for j, column in enumerate(self.code_.T):
            signs = np.where(y[:, j], 1, -1) if multilabel else column[y]  # y counts from 0
            self.rows_.append(seen := np.flatnonzero(signs))
            model = Always(signs[0]) if multilabel and np.ptp(signs) == 0 else classifier
            yield Task(model, rows[seen], signs[seen], None if weight is None else weight[seen])

    def take_on(self, fitted: Iterable[Any]) -> Self:
        self.classifiers_ = list(islice(fitted, len(self.rows_)))
        self._margins = team(self.classifiers_, self.rows_)
        return self

    @staticmethod
    def fit_all(X: Any, tasks: Sequence[Task]) -> Iterator["Scheme"]:
        """`fit` for many tasks. All their binary tasks are fitted together."""
        schemes = [(copy(model), task) for model, *task in tasks]
        fitted = iter(fit_all(X, [t for scheme, task in schemes for t in scheme.decompose(*task)]))
        return (scheme.take_on(fitted) for scheme, _ in schemes)

    def margins(self, X: Any) -> Matrix:
        """f(x) of every binary classifier: a column for each."""
        return self._check(X)._margins(X)

    def decision_function(self, X: Any) -> Matrix:
        """A column per class, also for two classes. The prediction is the highest."""
        size = SCORES // len(self._check().classifiers_)
        return in_blocks(lambda block: self.combine(self.margins(block)), X, size)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_margins"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "classifiers_" in state:
            self.take_on(self.classifiers_)


@dataclass(eq=False)
class OneVsAll(Scheme):
    """N classifiers, each for one class against the rest. The highest score wins.

    If y is a table of 0s and 1s with a column per label, a sample may have several labels, or
    none. Then each classifier answers for its own label, and `predict` returns such a table.
    """

    classifier: Any
    multilabel = True

    def make_code(self, N: int) -> Indices:
        return 2 * np.eye(N, dtype=int) - 1

    def combine(self, f: Matrix) -> Matrix:
        return f

    def predict(self, X: Any) -> Labels:
        f = self.decision_function(X)
        return (f >= 0).astype(self._dtype) if self.multilabel_ else self.classes_[f.argmax(axis=1)]


@dataclass(eq=False)
class OneVsOne(Scheme):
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
        return np.rint(self.decision_function(X)).astype(int)


def count_votes(f: Matrix, code: Indices) -> Matrix:
    """A classifier votes for its +1 class where f ≥ 0, and for its −1 class elsewhere."""
    plus = (f >= 0).astype(float)
    return plus @ (code > 0).T + (1 - plus) @ (code < 0).T


@dataclass(eq=False)
class ECOC(Scheme):
    """A classifier for each column of an error-correcting code. The nearest codeword wins."""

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
        return codes.minimum_distance(self._check().code_)
