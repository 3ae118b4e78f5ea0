"""Take some of the samples, whatever they are: rows, strings, graphs, or part of a Gram matrix."""

from typing import Any

import numpy as np

from ..arrays import Indices
from ..estimator import Classifier, Estimator, Regressor, settings, takes_gram
from ..kernels import Precomputed, as_kernel
from . import checks
from .columns import width


def wrapped(model: Any) -> str | None:
    """The name of the setting that holds the model inside, if this is one of svmlib's wrappers."""
    names = [name for name in settings(model) if name in ("classifier", "model")]
    return names[0] if names and isinstance(model, Estimator) else None


def innermost(model: Any) -> Any:
    """The model inside the wrappers, such as the SVC of Scaled(OneVsOne(SVC()))."""
    name = wrapped(model)
    return innermost(getattr(model, name)) if name else model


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
        return Precomputed().check(X)
    if isinstance(inner, Estimator) and "kernel" in settings(inner):
        return as_kernel(settings(inner)["kernel"]).check(X)
    if isinstance(inner, Classifier | Regressor) and width(X) is not None:
        return checks.vectors(X)
    return indexable(X)


def take(X: Any, rows: Indices) -> Any:
    """The samples at these positions."""
    if isinstance(X, list | tuple):
        return [X[i] for i in rows]
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def subset(model: Any, X: Any, rows: Indices, train: Indices) -> Any:
    """The samples `rows`, as input for a model that is trained on the samples `train`."""
    return X[np.ix_(rows, train)] if takes_gram(model) else take(X, rows)
