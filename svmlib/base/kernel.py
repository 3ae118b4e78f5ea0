"""What a kernel is, and the ways to build new kernels from old: sums, products, normalising."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from ..arrays import Matrix, Samples, Vector
from . import checks
from .settings import written_for

Rows = Callable[[Samples], Matrix]  # samples ↦ their rows of a Gram matrix


class Kernel:
    """A subclass writes `gram`. One for strings or graphs writes `check` too.

    The rest are shortcuts, which are true of one `gram` only. A subclass with another does not
    inherit them.
    """

    precomputed: ClassVar[bool] = False
    is_linear: Any = False  # whether k(x, x′) = ⟨x, x′⟩
    is_definite: Any = False  # whether its Gram matrices are known to be positive semidefinite

    def __init_subclass__(cls) -> None:
        for shortcut in ("is_linear", "is_definite", "against", "diagonal"):
            if not written_for(cls, shortcut, "gram"):
                setattr(cls, shortcut, getattr(Kernel, shortcut))

    def __call__(self, A: Any, B: Any = None) -> Matrix:
        """K[i, j] = k(A[i], B[j]). Without B, the samples A against themselves."""
        A = self.check(A)
        B = A if B is None else self.check(B, like=A)
        with np.errstate(over="ignore", invalid="ignore"):
            return no_overflow(self.gram(A, B))

    def gram(self, A: Samples, B: Samples) -> Matrix:
        """The Gram matrix of samples that have passed `check`."""
        raise NotImplementedError

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        """X as an array with one sample per row, fit to be compared with the samples `like`."""
        return checks.vectors(X, like)

    def against(self, B: Samples) -> Rows:
        """The function A ↦ k(A, B). A kernel overrides this if work on B can be done just once."""
        return lambda A: self.gram(A, B)

    def diagonal(self, X: Samples) -> Vector:
        """k(x, x) for every sample, without the rest of the matrix."""
        size = 64 if X.ndim == 2 else 1  # on vectors, a call costs more than a few spare values
        blocks = (X[start : start + size] for start in range(0, len(X), size))
        return np.concatenate([self.gram(block, block).diagonal().copy() for block in blocks])

    def __add__(self, other: Any) -> "Kernel":
        return Sum(operand(self), operand(other))

    def __mul__(self, other: Any) -> "Kernel":
        return Product(operand(self), operand(other))

    __radd__, __rmul__ = __add__, __mul__


def no_overflow(values: Matrix) -> Matrix:
    """Numbers computed from a kernel, once it is clear that float64 could hold them."""
    if not np.isfinite(values).all():
        raise ValueError(
            "The kernel's values overflow: they pass 1e308, the largest float64. "
            "Scale the features down, or lower the degree."
        )
    return values


@dataclass(frozen=True)
class Function(Kernel):
    """A plain function of two sets of samples that returns their Gram matrix."""

    function: Callable[[Any, Any], Any]

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        """A table of numbers if X is one. Other samples, such as strings, stay as they are."""
        if like.ndim == 2 if like is not None else is_numeric(X):
            return checks.vectors(X, like)
        if isinstance(X, str) or len(X) == 0:
            raise ValueError(f"X must be a list of one or more samples, not {X!r}.")
        return np.fromiter(checks.dense(X, "X"), dtype=object, count=len(X))

    def gram(self, A: Samples, B: Samples) -> Matrix:
        K = checks.finite(self.function(A, B), "The kernel's result")
        if K.shape != (len(A), len(B)):
            raise ValueError(
                "A kernel function takes two sets of samples and returns their Gram matrix. For "
                f"{len(A)} and {len(B)} samples its shape is {len(A), len(B)}, not {K.shape}."
            )
        return K


def is_numeric(X: Any) -> bool:
    """Is X meant as a table of numbers, rather than as a list of other things?"""
    try:
        array = np.asarray(X)
    except ValueError:  # samples of different sizes
        return False
    if array.ndim == 1:
        return array.dtype.kind in "biufc"
    return array.ndim == 0 or (array.ndim == 2 and array.dtype.kind not in "US")


def as_kernel(kernel: Any) -> Kernel:
    """What an estimator was given as `kernel`, as a Kernel."""
    if isinstance(kernel, Kernel):
        return kernel
    if callable(kernel) and not isinstance(kernel, type):
        return Function(kernel)
    raise ValueError(f"kernel must be one such as RBF(sigma=1.0), or a function, not {kernel!r}.")


def operand(other: Any) -> Kernel:
    """A part of a larger kernel: a kernel, a function, or a number that is not negative."""
    if isinstance(other, Real):
        return Constant(checks.number("A number combined with a kernel", other, low=0))
    if as_kernel(other).precomputed:
        raise ValueError(
            "Precomputed() cannot be part of another kernel, which needs the samples themselves. "
            "Combine the Gram matrices first, and pass the result."
        )
    return as_kernel(other)


@dataclass(frozen=True)
class Constant(Kernel):
    """k(x, x′) = value: what a number stands for in `2 * k` or `k + 1`."""

    value: float

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return np.full((len(A), len(B)), self.value)


@dataclass(frozen=True)
class Pair(Kernel):
    """Two kernels on the same samples, combined entry by entry."""

    left: Kernel
    right: Kernel
    combine: ClassVar[np.ufunc]

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        for part in self.left, self.right:
            X = X if isinstance(part, Constant) else part.check(X, like)
        return X

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return self.combine(self.left.gram(A, B), self.right.gram(A, B))

    def against(self, B: Samples) -> Rows:
        left, right = self.left.against(B), self.right.against(B)
        return lambda A: self.combine(left(A), right(A))


class Sum(Pair):
    """k₁ + k₂: the features of both, side by side."""

    combine = np.add


class Product(Pair):
    """k₁ · k₂: every feature of one times every feature of the other."""

    combine = np.multiply


@dataclass(frozen=True)
class Normalized(Kernel):
    """k(x, x′) / √(k(x, x) k(x′, x′)): the cosine of the angle in feature space."""

    kernel: Kernel

    def __post_init__(self) -> None:
        object.__setattr__(self, "kernel", operand(as_kernel(self.kernel)))

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return self.kernel.check(X, like)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return Normalized.against(self, B)(A)

    def against(self, B: Samples) -> Rows:
        rows_of, lengths = self.kernel.against(B), self._lengths(B)
        return lambda A: rows_of(A) / self._lengths(A)[:, None] / lengths

    def _lengths(self, X: Samples) -> Vector:
        """‖φ(x)‖, or 1 where φ(x) = 0: such a sample stays at the origin."""
        squared = no_overflow(self.kernel.diagonal(X))
        if squared.min() < 0:
            raise ValueError(f"{self.kernel} cannot be normalised: some k(x, x) is negative.")
        return np.sqrt(np.where(squared > 0, squared, 1))
