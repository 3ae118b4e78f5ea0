"""Input checks, kept here so that they stay out of the way of the mathematics."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from .arrays import Labels, Matrix, Vector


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


def finite(values: Any, name: str) -> Matrix:
    """An array of float64 that holds neither NaN nor infinity."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of one length: {error}") from None
    if not np.isfinite(array).all():
        where = ", ".join(map(str, np.argwhere(~np.isfinite(array))[0]))
        raise ValueError(f"{name}[{where}] is NaN or infinite. Fill it in, or drop that sample.")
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
        raise ValueError(f"X is empty: its shape is {X.shape}.")
    if like is not None and X.shape[1] != like.shape[1]:
        raise ValueError(f"X has {X.shape[1]} features, but {like.shape[1]} were expected.")
    return X


def per_sample(values: Labels, m: int, name: str) -> Labels:
    """Exactly one entry for each of m samples."""
    if values.shape != (m,):
        raise ValueError(
            f"{name} needs one entry for each of the {m} samples, but its shape is {values.shape}."
        )
    return values


def targets(y: Any, m: int) -> Vector:
    """One finite number per sample."""
    return per_sample(finite(y, "y"), m, "y")


def classes(y: Any, m: int) -> tuple[Labels, Labels]:
    """The sorted classes (two or more), and each sample's position among them."""
    y = per_sample(np.asarray(y), m, "y")
    try:
        names, index = np.unique(y, return_inverse=True)
    except TypeError:
        raise ValueError("y has missing labels, or mixes text with numbers.") from None
    if any(name != name for name in names):
        raise ValueError("y holds NaN. Every sample needs a label.")
    if len(names) < 2:
        raise ValueError(f"y has only one class ({names[0]}). A classifier needs two or more.")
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


def weights(sample_weight: Any, m: int) -> Vector:
    """One weight of zero or more per sample; all 1 if none are given."""
    if sample_weight is None:
        return np.ones(m)
    weight = per_sample(finite(sample_weight, "sample_weight"), m, "sample_weight")
    if weight.min() < 0 or not weight.any():
        raise ValueError("sample_weight must not be negative, and not all weights may be zero.")
    return weight
