"""What the multiclass schemes share: fit a binary classifier for each column of a code."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .arrays import Indices, Labels, Matrix, Vector
from .estimator import Classifier, clone, settings, takes_gram
from .inputs import checks
from .inputs.subsets import subset, training_samples
from .sharing import fits
from .sharing.support import share_support
from .svc import weighted_by_class

MAX_CLASSES = 1000


class Decomposition(Classifier):
    """A scheme writes `make_code` and `combine`. Fitted, it has `code_` and `classifiers_`."""

    classifier: Any

    def make_code(self, N: int) -> Indices:
        """A row for each of N classes and a column per classifier: +1, −1, or 0 to leave it out."""
        raise NotImplementedError

    def combine(self, f: Matrix) -> Matrix:
        """From a score per classifier to a score per class."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        X = training_samples(self, X)
        classes, index = checks.classes(y, len(X))
        code = self.make_code(class_count(classes))
        self._fit_columns(X, code, index, classes)
        self.classes_, self.code_ = classes, code
        return self

    def decision_function(self, X: Any) -> Matrix:
        """A column per class, also for two classes. The prediction is the highest."""
        return self.combine(self.margins(X))

    def margins(self, X: Any) -> Matrix:
        """f(x) of every binary classifier: a column for each."""
        self._check_fitted()
        if self._shared is not None:
            return self._shared(X)
        if self._like is None:
            return np.column_stack([margin(clf, X) for clf in self.classifiers_])
        K = checks.vectors(X, like=self._like)
        fitted = zip(self.classifiers_, self.rows_, strict=True)
        return np.column_stack([margin(clf, K[:, rows]) for clf, rows in fitted])

    def _fit_columns(self, X: Any, code: Indices, index: Indices, classes: Any = None) -> None:
        """Classifier j learns the label code[index[i], j] for sample i, unless that is 0."""
        template, weight = class_weights(self.classifier, classes, index)
        rows = [np.flatnonzero(column[index]) for column in code.T]
        labels = [column[index[seen]] for column, seen in zip(code.T, rows, strict=True)]
        if fits.pays(template, len(X), labels):  # the same classifiers, sooner
            weight = checks.weights(weight, len(X))
            classifiers = fits.fit_together(template, X, rows, labels, weight, index)
        else:
            problems = zip(rows, labels, strict=True)
            classifiers = [fit_binary(template, X, seen, y, weight) for seen, y in problems]
        self.classifiers_, self.rows_ = classifiers, rows
        self._like = X[:1].copy() if takes_gram(self) else None
        self._shared = share_support(classifiers, rows, X, index)


def fit_binary(classifier: Any, X: Any, rows: Indices, y: Labels, weight: Vector | None) -> Any:
    """A copy of the classifier, fitted to the labels y = ±1 of the samples `rows`."""
    if (y == y[0]).all():
        return Always(float(y[0]))
    fresh, part = clone(classifier), X if len(rows) == len(X) else subset(classifier, X, rows, rows)
    fresh.fit(part, y, **({} if weight is None else {"sample_weight": weight[rows]}))
    return fresh


def margin(classifier: Any, X: Any) -> Vector:
    """A binary classifier's best offer of a score that is positive for the class +1."""
    if hasattr(classifier, "decision_function"):
        f = np.asarray(classifier.decision_function(X), dtype=float)
    elif hasattr(classifier, "predict_proba"):
        f = np.asarray(classifier.predict_proba(X), dtype=float)
    else:
        f = np.asarray(classifier.predict(X), dtype=float)
    return f[:, 1] - f[:, 0] if f.shape[1:] == (2,) else f.ravel()


@dataclass(frozen=True)
class Always:
    """Stands in for the classifier of a label that every training sample has, or none has."""

    answer: float

    def predict(self, X: Any) -> Vector:
        return np.full(len(X), self.answer)


def class_count(classes: Labels) -> int:
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(classes)} classes, and the limit is {MAX_CLASSES}. "
            "If y is a measurement, use SVR."
        )
    return len(classes)


def class_weights(classifier: Any, classes: Any, index: Indices) -> tuple[Any, Vector | None]:
    """class_weight={label: weight} speaks of y's labels, not of ±1: make it a weight per sample."""
    by_label = settings(classifier).get("class_weight")
    if not isinstance(by_label, dict):
        return classifier, None
    if classes is None:
        raise ValueError('With multilabel data, class_weight must be None or "balanced".')
    weight = weighted_by_class(np.ones(len(index)), by_label, classes, index)
    return clone(classifier, class_weight=None), weight


def is_multilabel(y: Any) -> bool:
    """Is y a table of several columns?"""
    shape = np.asarray(y, dtype=object).shape
    return len(shape) == 2 and shape[1] > 1


def label_table(y: Any) -> tuple[Labels, Labels]:
    """The labels' names (a DataFrame's columns, or 0, 1, 2, …), and y as a table of 0s and 1s."""
    table = checks.labels(y)
    if not np.isin(table, (0, 1)).all():
        raise ValueError("A multilabel y must be a table of 0s and 1s, with a column per label.")
    return np.asarray(y.columns) if hasattr(y, "columns") else np.arange(table.shape[1]), table
