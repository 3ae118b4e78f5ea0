"""How good are the predictions? Everything for classes is read off the confusion matrix.

`precision`, `recall` and `f1` give a value per class, NaN for 0/0. Or they give an `average`:
"macro" counts each class alike, "weighted" by its size, and "micro" pools all counts.
"""

from typing import Any

import numpy as np

from .arrays import Indices, Labels, Vector
from .base import checks, correct, warn
from .base.errors import UndefinedMetricWarning


def confusion_matrix(actual: Any, predicted: Any, classes: Any = None) -> Indices:
    """counts[i, j] is the number of samples of class i that were predicted as class j."""
    classes = classes_of(actual, predicted, classes)
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (positions(actual, classes), positions(predicted, classes)), 1)
    return counts


def accuracy(actual: Any, predicted: Any) -> float:
    """The fraction of samples predicted correctly (multilabel: with every label right)."""
    return float(np.mean(correct(actual, predicted)))


def precision(actual: Any, predicted: Any, average: str | None = None, classes: Any = None) -> Any:
    """Of the samples predicted as a class, the fraction that belong to it."""
    counts = confusion_matrix(actual, predicted, classes)
    # precision = diagonal / column sum
    return ratio(counts, counts.sum(axis=0), average, classes_of(actual, predicted, classes))


def recall(actual: Any, predicted: Any, average: str | None = None, classes: Any = None) -> Any:
    """Of the samples that belong to a class, the fraction predicted as it."""
    counts = confusion_matrix(actual, predicted, classes)
    # recall = diagonal / row sum
    return ratio(counts, counts.sum(axis=1), average, classes_of(actual, predicted, classes))


def f1(actual: Any, predicted: Any, average: str | None = None, classes: Any = None) -> Any:
    """The harmonic mean of precision P and recall R."""
    counts = confusion_matrix(actual, predicted, classes)
    # F1 = 2PR / (P + R) = diagonal / the mean of the column sum and the row sum
    totals = (counts.sum(axis=0) + counts.sum(axis=1)) / 2
    return ratio(counts, totals, average, classes_of(actual, predicted, classes))


def ratio(counts: Indices, totals: Any, average: str | None, classes: Labels) -> Vector | float:
    """Each class's correct predictions over its total, or their average."""
    checks.one_of("average", average, (None, "macro", "weighted", "micro"))
    values = counts.diagonal() / np.where(totals > 0, totals, np.nan)
    if average is None:
        return values
    if average == "micro":
        return float(counts.trace() / totals.sum())
    weights = counts.sum(axis=1) if average == "weighted" else np.ones(len(counts))
    if undefined := classes[np.isnan(values) & (weights > 0)].tolist():
        message = f"The classes {undefined} are never predicted, or never occur: 0/0 counts as 0."
        warn(message, UndefinedMetricWarning)
    return float(np.average(np.nan_to_num(values), weights=weights))


def classes_of(actual: Any, predicted: Any, classes: Any = None) -> Labels:
    """The classes along a confusion matrix: all that occur or are predicted, or those given."""
    actual, predicted = checks.comparable(actual, predicted)
    if actual.ndim != 1:
        raise ValueError("Give one label per sample. For multilabel data, pass a column at a time.")
    found, _ = checks.distinct(np.concatenate([actual, predicted]))
    if classes is None:
        return found
    classes = checks.labels(classes, "classes")
    listed = classes.tolist()
    if classes.ndim != 1 or len(set(listed)) < len(listed) or set(found.tolist()) - set(listed):
        raise ValueError(f"classes must list each of {found.tolist()} once, but it is {listed}.")
    return classes


def positions(labels: Any, classes: Labels) -> Indices:
    """Where each label stands among the classes."""
    order = np.argsort(classes)
    return order[np.searchsorted(classes, checks.labels(labels), sorter=order)]
