"""Input checks, kept here so that they stay out of the way of the mathematics.

A few messages contain a phrase that scikit-learn's estimator checks look for.
"""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..arrays import Labels, Matrix, Vector
from .errors import DataConversionWarning, warn


class NotNumberError(ValueError, TypeError):
    """Something else stands where a number must."""


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """A finite number with low ≤ value ≤ high."""
    if not (isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high):
        span = f" from {low:g} to {high:g}" if high < math.inf else f" of at least {low:g}"
        span = span if low > -math.inf else ""
        raise ValueError(f"{name} must be a finite number{span}, not {value!r}.")
    return float(value)


def positive(name: str, value: Any, *, infinite: bool = False) -> float:
    """A number above zero; math.inf too if `infinite`."""
    if not (isinstance(value, Real) and float(value) > 0 and (infinite or math.isfinite(value))):
        kind = "a positive number or math.inf" if infinite else "a positive, finite number"
        raise ValueError(f"{name} must be {kind}, not {value!r}.")
    return float(value)


def whole(name: str, value: Any, low: int = 1) -> int:
    """A whole number of at least `low`."""
    if not (isinstance(value, Integral) and int(value) >= low):
        raise ValueError(f"{name} must be a whole number of at least {low}, not {value!r}.")
    return int(value)


def one_of(name: str, value: Any, options: Any) -> Any:
    """One of a few named options."""
    if not (isinstance(value, str | None) and value in options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return value


def dense(values: Any, name: str) -> Any:
    """Anything but nothing, complex numbers, a sparse matrix or an array with hidden entries."""
    if values is None:
        raise ValueError(f"{name} is None. (X is a table, and y should be a 1d array.)")
    if isinstance(values, np.ndarray) and values.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix, which is not supported. Use its .toarray().")
    if type(values) is not np.ndarray and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries. Fill them in, or drop those samples.")
    return values


def finite(values: Any, name: str) -> Matrix:
    """An array of float64 that holds neither NaN nor infinity."""
    dense(values, name)
    try:
        array = dense(np.asarray(values), name).astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        message = f"{name} must hold only numbers, in rows of one length: {error}"
        raise NotNumberError(message) from None
    if not np.isfinite(array).all():
        where = str(np.argwhere(~np.isfinite(array))[0].tolist()) if array.ndim else ""
        raise ValueError(f"{name}{where} is NaN or infinite. Fill it in, or drop that sample.")
    return array


def vectors(X: Any, like: Matrix | None = None) -> Matrix:
    """An m × d table of finite numbers, with as many columns as `like`."""
    X = finite(X, "X")
    if X.ndim != 2:
        raise ValueError(
            f"X must have a row per sample and a column per feature, but its shape is {X.shape}. "
            "Reshape your data: X.reshape(-1, 1) for one feature, X.reshape(1, -1) for one sample."
        )
    if X.size == 0:
        what = "feature(s)" if len(X) else "sample(s)"
        raise ValueError(
            f"X is empty: it has 0 {what} (shape={X.shape}) while a minimum of 1 is required."
        )
    if like is not None and X.shape[1] != like.shape[1]:
        raise ValueError(
            f"X has {X.shape[1]} features, but svmlib is expecting {like.shape[1]} features as "
            "input, to match the samples that X is compared with."
        )
    return X


def width(X: Any) -> int | None:
    """The number of columns of a table; None for strings, graphs and the like."""
    if isinstance(X, list | tuple):
        row = X[0] if len(X) and isinstance(X[0], list | tuple | np.ndarray) else [None]
        return len(row) if all(isinstance(v, int | float | np.number) for v in row) else None
    shape = X.shape if hasattr(X, "shape") else np.asarray(X).shape
    return shape[1] if len(shape) == 2 else None


def same_columns(X: Any, expected: Any, name: str = "X") -> None:
    """numpy reads a DataFrame by position, and would not notice other columns."""
    if hasattr(X, "columns") and expected is not None and list(X.columns) != list(expected):
        missing = [column for column in expected if column not in X.columns]
        fix = f"It lacks {missing}." if missing else f"Pass {name}[{list(expected)!r:.200}]."
        raise ValueError(f"{name} must have the same columns as in fit, in the same order. {fix}")


def gram_matrix(K: Matrix) -> Matrix:
    """The kernel values of some samples with themselves, give or take float32's rounding."""
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"A Gram matrix to train on must be square, not of shape {K.shape}.")
    allowed = 1e-5 * max(K.max(), -K.min())
    for i in range(0, len(K), 64):
        if np.abs(K[i:, i : i + 64] - K[i : i + 64, i:].T).max() > allowed:
            raise ValueError("A Gram matrix must be symmetric: k(x, x′) = k(x′, x). This is not.")
    if np.abs(K.diagonal()).max() < allowed and K.min() > -allowed:
        raise ValueError(
            "These look like distances D: 0 on the diagonal, and positive elsewhere. A kernel "
            "measures similarity. Try np.exp(-D**2 / (2 * sigma**2))."
        )
    return K


def per_sample(values: Labels, m: int, name: str) -> Labels:
    """Exactly one entry for each of m samples."""
    if values.shape != (m,):
        raise ValueError(
            f"{name} needs one entry for each of the {m} samples, but its shape is {values.shape}."
        )
    return values


def flat(y: Labels) -> Labels:
    """y as a vector, if it came as a table of one column."""
    if y.ndim == 2 and y.shape[1] == 1:
        message = "A column-vector y was passed when a 1d array was expected. Using y.ravel()."
        warn(message, DataConversionWarning)
        return y.ravel()
    return y


def targets(y: Any, m: int) -> Vector:
    """One finite number per sample."""
    return per_sample(flat(finite(y, "y")), m, "y")


def is_missing(label: Any) -> bool:
    """Is this None, NaN, or one of pandas' marks for an empty cell?"""
    if isinstance(label, float | np.floating):
        return math.isnan(label)
    return label is None or type(label).__name__ in ("NAType", "NaTType")


def unbox(y: Labels, name: str) -> Labels:
    """Python objects as an array of text or of numbers. numpy alone would turn a mix into text."""
    for i, label in enumerate(y.flat):
        if is_missing(label):
            raise ValueError(f"{name}[{i}] is missing ({label}). Every sample needs a label.")
        if isinstance(label, list | set | np.ndarray):
            raise ValueError(
                f"{name}[{i}] holds several labels. For multilabel data, give OneVsAll a table "
                "of 0s and 1s, with a column per label."
            )
        if isinstance(label, str) != isinstance(y.flat[0], str):
            raise ValueError(
                f"{name} mixes text with numbers, such as {y.flat[0]!r} and {label!r}. "
                "Use one kind of label."
            )
    return np.array(y.tolist())


def labels(y: Any, name: str = "y") -> Labels:
    """An array of labels: all text or all numbers, and none missing."""
    y = np.asarray(y, dtype=None if hasattr(dense(y, name), "__array__") else object)
    y = flat(dense(unbox(y, name) if y.dtype == object else y, name))
    if y.ndim == 0 or y.size == 0:
        raise ValueError(f"{name} must be a list with a label for each sample, not {y.tolist()!r}.")
    if y.dtype.kind == "f":
        finite(y, name)
    return y


def distinct(y: Labels) -> tuple[Labels, Labels]:
    """The sorted distinct labels, and each sample's position among them."""
    try:
        names = np.unique(y)
        return names, names.searchsorted(y)
    except TypeError:
        raise ValueError("These labels cannot be sorted. Use numbers or text.") from None


def is_continuous(names: Labels, m: int) -> bool:
    """Do these distinct values of m samples look like measurements: fractions, and many?"""
    many = len(names) > max(2, min(20, m / 2))
    return many and names.dtype.kind == "f" and bool((names % 1).any())


def classes(y: Any, m: int, most: float = math.inf) -> tuple[Labels, Labels]:
    """The sorted classes (two or more), and each sample's position among them."""
    names, index = distinct(per_sample(labels(y), m, "y"))
    if is_continuous(names, m):
        raise ValueError(
            f"y looks continuous: it has {len(names)} different values, not all whole. "
            "A classifier needs classes. To predict a number, use SVR."
        )
    if len(names) < 2:
        raise ValueError(f"y has only one class ({names[0]}). A classifier needs two or more.")
    if len(names) > most:
        raise ValueError(
            f"y has {len(names)} classes, and the limit is {most}. If y is a measurement, use SVR."
        )
    return names, index


def two_classes(y: Any, m: int) -> tuple[Labels, Vector]:
    """The two classes, and y as −1 for the smaller and +1 for the larger."""
    names, index = classes(y, m)
    if len(names) > 2:
        raise ValueError(
            f"Only binary classification is supported here, but y has {len(names)} classes. "
            "Wrap the classifier in OneVsOne(...)."
        )
    return names, 2.0 * index - 1.0


def is_multilabel(y: Any) -> bool:
    """Is y a table of several columns?"""
    shape = y.shape if hasattr(y, "shape") else np.asarray(y, dtype=object).shape
    return len(shape) == 2 and shape[1] > 1


def label_table(y: Any, m: int) -> tuple[Labels, Labels]:
    """The labels' names (a DataFrame's columns, or 0, 1, 2, …), and y as a table of 0s and 1s."""
    table = labels(y)
    if len(table) != m:
        raise ValueError(f"X has {m} samples, but y has {len(table)}. Each sample needs one row.")
    if not np.isin(table, (0, 1)).all():
        raise ValueError("A multilabel y must be a table of 0s and 1s, with a column per label.")
    return np.asarray(y.columns) if hasattr(y, "columns") else np.arange(table.shape[1]), table


def weights(sample_weight: Any, m: int) -> Vector:
    """One weight of zero or more per sample; all 1 if none are given."""
    if sample_weight is None:
        return np.ones(m)
    weight = per_sample(finite(sample_weight, "sample_weight"), m, "sample_weight")
    if weight.min() < 0 or not weight.any():
        raise ValueError("sample_weight must not be negative, and not all weights may be zero.")
    return weight


def comparable(actual: Any, predicted: Any) -> tuple[Labels, Labels]:
    """Two arrays of labels, of one shape and one kind."""
    actual, predicted = labels(actual, "actual"), labels(predicted, "predicted")
    if actual.shape != predicted.shape:
        raise ValueError(
            f"Each sample needs an actual and a predicted label, but their shapes are "
            f"{actual.shape} and {predicted.shape}."
        )
    if (actual.dtype.kind in "UT") != (predicted.dtype.kind in "UT"):
        raise ValueError(
            f"Text never equals a number: the actual labels are like {actual.item(0)!r}, "
            f"and the predicted ones like {predicted.item(0)!r}."
        )
    if "f" in (actual.dtype.kind, predicted.dtype.kind):
        unmatched = np.setxor1d(actual, predicted)
        if is_continuous(unmatched, len(actual)):
            raise ValueError("These look like continuous scores. Pass the labels from `predict`.")
    return actual, predicted


def listed(grid: Any) -> dict[str, list[Any]]:
    """The grid, with a list of one or more values under each name."""
    if not isinstance(grid, dict) or not grid:
        raise ValueError(f'grid must be a dict such as {{"C": [1, 10]}}, not {grid!r}.')
    lists = {}
    for name, values in grid.items():
        lists[name] = list(values) if np.iterable(values) and not isinstance(values, str) else []
        if not lists[name]:
            raise ValueError(f"grid[{name!r}] must be a list of values to try, not {values!r}.")
        lists[name] = [v.item() if isinstance(v, np.generic) else v for v in lists[name]]
    return lists
