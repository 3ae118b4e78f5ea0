"""Kernels: small immutable values. `k(A, B)` is the Gram matrix of two sets of samples."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from . import checks
from .arrays import Indices, Matrix, Samples, Vector

Columns = Indices | slice
ALL = slice(None)


class Kernel:
    """A subclass writes `gram`. One for strings or graphs writes `check` too."""

    def __call__(self, A: Any, B: Any = None) -> Matrix:
        """K[i, j] = k(A[i], B[j]). Without B, the samples A against themselves."""
        A = self.check(A)
        return self.against(A if B is None else self.check(B, like=A))(A)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        """The Gram matrix of samples that have passed `check`."""
        raise NotImplementedError

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        """X as an array with one sample per row, of the same kind as the samples `like`."""
        return checks.vectors(X, like)

    def against(self, X: Samples, columns: Columns = ALL) -> Callable[[Samples], Matrix]:
        """The function A ↦ k(A, X[columns]), which a fitted model keeps (so it must pickle).

        A kernel overrides this if part of the work on X can be done once, ahead of many calls.
        """
        return partial(self.gram, B=X[columns])

    def diagonal(self, X: Samples) -> Vector:
        """k(x, x) for every sample, without the rest of the matrix."""
        blocks = (X[start : start + 128] for start in range(0, len(X), 128))
        return np.concatenate([self.gram(block, block).diagonal() for block in blocks])

    def __add__(self, other: Any) -> "Kernel":
        return Sum(self, operand(other))

    def __mul__(self, other: Any) -> "Kernel":
        return Product(self, operand(other))

    __radd__, __rmul__ = __add__, __mul__


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, x′) = ⟨x, x′⟩"""

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return A @ B.T


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, x′) = (⟨x, x′⟩ + c)^degree"""

    degree: int = 2
    c: float = 1.0

    def __post_init__(self) -> None:
        checks.whole("degree", self.degree)
        checks.number("c", self.c, low=0)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return (A @ B.T + self.c) ** self.degree


@dataclass(frozen=True)
class RBF(Kernel):
    """k(x, x′) = exp(−‖x − x′‖² / 2σ²)"""

    sigma: float = 1.0

    def __post_init__(self) -> None:
        checks.positive("sigma", self.sigma)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        centre = B.mean(axis=0)
        A, B = (A - centre) / self.sigma, (B - centre) / self.sigma
        squared = (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T
        return np.exp(-np.maximum(squared, 0) / 2)


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """k(x, x′) = tanh(a⟨x, x′⟩ + b). Its Gram matrices can have negative eigenvalues."""

    a: float = 1.0
    b: float = 0.0

    def __post_init__(self) -> None:
        checks.number("a", self.a)
        checks.number("b", self.b)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return np.tanh(self.a * (A @ B.T) + self.b)


def pick(A: Matrix, columns: Columns) -> Matrix:
    return A[:, columns]


@dataclass(frozen=True)
class Precomputed(Kernel):
    """X is itself the kernel values: a row per sample, a column per training sample."""

    precomputed = True

    def against(self, X: Matrix, columns: Columns = ALL) -> Callable[[Matrix], Matrix]:
        return partial(pick, columns=columns)

    def diagonal(self, X: Matrix) -> Vector:
        return X.diagonal()


@dataclass(frozen=True)
class Function(Kernel):
    """A plain function of two sets of samples that returns their Gram matrix."""

    function: Callable[[Any, Any], Any]

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return checks.finite(self.function(A, B), "The kernel's result")


def as_kernel(kernel: Any) -> Kernel:
    """What an estimator was given as `kernel`, as a Kernel."""
    if isinstance(kernel, Kernel):
        return kernel
    if callable(kernel) and not isinstance(kernel, type):
        return Function(kernel)
    raise ValueError(f"kernel must be one such as RBF(sigma=1.0), or a function, not {kernel!r}.")


@dataclass(frozen=True)
class Constant(Kernel):
    """k(x, x′) = value: what a number stands for in `2 * k` or `k + 1`."""

    value: float

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return np.full((len(A), len(B)), self.value)


def operand(other: Any) -> Kernel:
    if isinstance(other, Real):
        return Constant(checks.number("A number combined with a kernel", other, low=0))
    return as_kernel(other)


@dataclass(frozen=True)
class Sum(Kernel):
    left: Kernel
    right: Kernel

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return self.left.check(X, like)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return self.left.gram(A, B) + self.right.gram(A, B)


@dataclass(frozen=True)
class Product(Kernel):
    left: Kernel
    right: Kernel

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return self.left.check(X, like)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return self.left.gram(A, B) * self.right.gram(A, B)


@dataclass(frozen=True)
class Normalized(Kernel):
    """k(x, x′) / √(k(x, x) k(x′, x′)): the cosine of the angle in feature space."""

    kernel: Kernel

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return self.kernel.check(X, like)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        lengths = np.outer(np.sqrt(self.kernel.diagonal(A)), np.sqrt(self.kernel.diagonal(B)))
        return self.kernel.gram(A, B) / np.where(lengths > 0, lengths, 1)
