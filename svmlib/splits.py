"""Seeded ways to hold samples out. Stratified ones keep each class's share in every part."""

from typing import Any

import numpy as np

from .arrays import Indices
from .estimator import Classifier, Estimator
from .inputs import checks
from .inputs.subsets import indexable, innermost, take

Split = tuple[Indices, Indices]  # the positions of the training samples, and of the test samples


def stratified_folds(y: Any, folds: int = 5, seed: int = 0) -> list[Split]:
    """(train, test) for each fold. The samples are dealt out like cards, class after class."""
    order = shuffled_by_class(y, seed)
    if checks.whole("folds", folds, low=2) > len(order):
        raise ValueError(f"{len(order)} samples are too few for {folds} folds.")
    fold = np.empty(len(order), dtype=int)
    fold[order] = np.arange(len(order)) % folds
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)]


def shuffled_folds(m: int, folds: int = 5, seed: int = 0) -> list[Split]:
    """(train, test) for each fold of m samples that have no classes, as in regression."""
    return stratified_folds(np.zeros(m), folds, seed)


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
        return shuffled_folds(len(y), folds, seed)
    y = checks.labels(y)
    if y.ndim == 1:
        names, index = checks.classes(y, len(y))
        if alone := names[np.bincount(index) == 1].tolist():
            raise ValueError(
                f"The class {alone[0]!r} has only one sample. Cross-validation needs at least "
                "two of each class: one to learn from while the other is held out."
            )
    return stratified_folds(y, folds, seed)


def is_classifier(model: Any) -> bool:
    """Does it predict classes? A model that does not say is taken to."""
    if isinstance(model, Estimator):
        inner = innermost(model)
        return isinstance(model, Classifier) or (inner is not model and is_classifier(inner))
    tags = getattr(model, "__sklearn_tags__", None)
    return tags is None or tags().estimator_type == "classifier"


def own_folds(folds: Any, m: int) -> list[Split]:
    """(train, test) pairs of positions among m samples."""
    try:
        splits = [(np.arange(m)[list(train)], np.arange(m)[list(test)]) for train, test in folds]
    except (TypeError, ValueError, IndexError):
        splits = []
    if not splits or not all(len(a) and len(b) and not np.isin(b, a).any() for a, b in splits):
        raise ValueError(
            "folds must be a number, or a list of (train, test) pairs of positions in X, "
            "with no sample in both parts of a pair."
        )
    return splits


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


def paired(X: Any, y: Any) -> tuple[Any, Any]:
    """X and y, if they are equally long."""
    y = indexable(checks.given(y), "y")
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} samples, but y has {len(y)}. Each sample needs one y.")
    return X, y
