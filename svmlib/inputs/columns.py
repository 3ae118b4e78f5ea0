"""Every estimator remembers the columns that it was fitted on, and refuses others.

numpy reads a DataFrame by position, so columns in another order would give wrong answers and
no error. `watch` adds the check to each estimator's methods, so that none has to write it.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

READERS = ("decision_function", "margins", "predict", "predict_proba", "score_samples", "transform")


def width(X: Any) -> int | None:
    """The number of columns of a table; None for strings, graphs and the like."""
    if isinstance(X, list | tuple):
        first = X[0] if len(X) else None
        return len(first) if isinstance(first, list | tuple | np.ndarray) and plain(first) else None
    shape = X.shape if hasattr(X, "shape") else np.asarray(X).shape
    return shape[1] if len(shape) == 2 else None


def plain(row: Any) -> bool:
    return all(isinstance(value, int | float | np.number) for value in row)


def remember(model: Any, X: Any) -> None:
    """Set `n_features_in_` for a table, and `feature_names_in_` if its columns have names."""
    vars(model).pop("feature_names_in_", None)
    if hasattr(X, "columns"):
        model.feature_names_in_ = np.fromiter(X.columns, dtype=object)
    if (d := width(X)) is not None:
        model.n_features_in_ = d


def compare(model: Any, X: Any) -> None:
    """Refuse a DataFrame whose columns differ from those of the DataFrame given to `fit`."""
    if not (hasattr(X, "columns") and hasattr(model, "feature_names_in_")):
        return
    found, expected = list(X.columns), list(model.feature_names_in_)
    if found != expected:
        missing = [name for name in expected if name not in found]
        fix = f"It lacks {missing}." if missing else "Pass X[model.feature_names_in_]."
        raise ValueError(f"X must have the same columns as in fit, in the same order. {fix}")


def remembering(fit: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(fit)
    def wrapper(self: Any, X: Any, *args: Any, **kwargs: Any) -> Any:
        result = fit(self, X, *args, **kwargs)
        remember(self, X)
        return result

    return wrapper


def comparing(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def wrapper(self: Any, X: Any, *args: Any, **kwargs: Any) -> Any:
        compare(self, X)
        return method(self, X, *args, **kwargs)

    return wrapper


def watch(cls: type) -> None:
    """Make the class's own `fit` remember X's columns, and its other methods compare them."""
    for name, method in list(vars(cls).items()):
        if name in ("fit", "fit_transform", "fit_predict"):
            setattr(cls, name, remembering(method))
        elif name in READERS and callable(method):
            setattr(cls, name, comparing(method))
