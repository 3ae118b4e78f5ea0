"""Take some of the samples, whatever they are: rows, strings, graphs, or part of a Gram matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Indices, Matrix
from . import checks
from .estimator import Classifier, Estimator, Regressor
from .kernel import as_kernel
from .settings import innermost, settings, takes_gram

Split = tuple[Indices, Indices]  # the positions of the training samples, and of the test samples


def indexable(X: Any, name: str = "X") -> Any:
    """Samples that `take` can pick from. A list or a DataFrame stays what it is."""
    if not (isinstance(X, list | tuple) or hasattr(X, "iloc")):
        X = np.asarray(checks.dense(X, name))
    if getattr(X, "ndim", 1) == 0 or len(X) == 0:
        raise ValueError(f"{name} must be a list, an array or a table of at least one sample.")
    return X


def training_samples(model: Any, X: Any) -> Any:
    """X, checked before it is split, so that an error points to the right row."""
    inner = innermost(model)
    if isinstance(inner, type) or not hasattr(inner, "fit"):
        raise ValueError(f"The model must be one such as SVC(C=1.0), not {inner!r}.")
    if takes_gram(model):
        return checks.gram_matrix(checks.vectors(X))
    if isinstance(inner, Estimator) and "kernel" in settings(inner):
        return as_kernel(settings(inner)["kernel"]).check(X)
    if isinstance(inner, Classifier | Regressor) and checks.width(X) is not None:
        return checks.vectors(X)
    return indexable(X)


def take(X: Any, rows: Any) -> Any:
    """The samples at these positions."""
    if isinstance(X, list | tuple):
        return [X[i] for i in rows]
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def in_blocks(function: Callable[[Any], Matrix], X: Any, size: int) -> Matrix:
    """function(X), from at most `size` samples at a time."""
    if len(X := indexable(X)) <= size:
        return function(X)
    blocks = (range(len(X))[start : start + size] for start in range(0, len(X), size))
    return np.concatenate([function(take(X, rows)) for rows in blocks])


def subset(model: Any, X: Any, rows: Indices, train: Indices) -> Any:
    """The samples `rows`, as input for a model that is trained on the samples `train`."""
    return X[np.ix_(rows, train)] if takes_gram(model) else take(X, rows)


def paired(X: Any, y: Any) -> tuple[Any, Any]:
    """X and y, if they are equally long."""
    y = indexable(y, "y")
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} samples, but y has {len(y)}. Each sample needs one y.")
    return X, y


def is_classifier(model: Any) -> bool:
    """Does it predict classes? A model that does not say is taken to."""
    if isinstance(model, Estimator):
        return model.kind == "classifier" or bool(model.wraps and is_classifier(innermost(model)))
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
