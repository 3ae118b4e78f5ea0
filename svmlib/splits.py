"""Seeded ways to hold samples out. Stratified ones keep each class's share in every part."""

from typing import Any

import numpy as np

from .arrays import Indices
from .base import Split, checks, paired, take
from .base.subsets import indexable, is_classifier, own_folds


def stratified_folds(y: Any, folds: int = 5, seed: int = 0) -> list[Split]:
    """(train, test) for each fold. The samples are dealt out like cards, class after class."""
    order = shuffled_by_class(y, seed)
    if checks.whole("folds", folds, low=2) > len(order):
        raise ValueError(f"{len(order)} samples are too few for {folds} folds.")
    fold = np.empty(len(order), dtype=int)
    fold[order] = np.arange(len(order)) % folds
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)]


def split_indices(y: Any, test_size: float = 0.25, seed: int = 0) -> Split:
    """(train, test), with the fraction `test_size` of each class in the test set."""
    order = shuffled_by_class(y, seed)
    m = len(order)
    size = round(m * checks.number("test_size", test_size, low=0, high=1))
    if not 0 < size < m:
        raise ValueError(f"test_size={test_size} of {m} samples leaves one of the two sets empty.")
    evenly_spaced = ((np.arange(size) + 0.5) * m / size).astype(int)
    return np.sort(np.delete(order, evenly_spaced)), np.sort(order[evenly_spaced])


def train_test_split(
    X: Any, y: Any, test_size: float = 0.25, seed: int = 0
) -> tuple[Any, Any, Any, Any]:
    """X_train, X_test, y_train, y_test. For a Gram matrix, use `split_indices`."""
    X, y = paired(indexable(X), y)
    train, test = split_indices(y, test_size, seed)
    return take(X, train), take(X, test), take(y, train), take(y, test)


def folds_for(model: Any, y: Any, folds: Any, seed: int) -> list[Split]:
    """The folds that suit this model, or the caller's own."""
    if np.iterable(folds) and not isinstance(folds, str):
        return own_folds(folds, len(y))
    if not is_classifier(model):
        y = np.zeros(len(y))  # as if all were of one class
    elif (y := checks.labels(y)).ndim == 1:
        names, index = checks.classes(y, len(y))
        for name in names[np.bincount(index) == 1].tolist():
            raise ValueError(f"The class {name!r} has only one sample. Cross-validation needs two.")
    return stratified_folds(y, folds, seed)


def shuffled_by_class(y: Any, seed: int) -> Indices:
    """The samples' positions, one class after another, in random order within each."""
    group = groups(y)
    order = np.random.default_rng(checks.whole("seed", seed, low=0)).permutation(len(group))
    return order[np.argsort(group[order], kind="stable")]


def groups(y: Any) -> Indices:
    """A number for each class, or combination of labels. Measurements form a single group."""
    y = checks.labels(y)
    names, index = checks.distinct(y)
    if checks.is_continuous(names, len(y)):
        return np.zeros(len(y), dtype=int)
    if y.ndim > 1:
        return np.unique(index.reshape(len(y), -1), axis=0, return_inverse=True)[1].ravel()
    return index
