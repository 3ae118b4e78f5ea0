"""Kernels: small immutable values. `k(A, B)` is the Gram matrix of two sets of samples."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .algebra import ALL, Columns, Function, Kernel, Normalized, Rows, as_kernel
from .arrays import Matrix, Vector
from .distances import Gaussian, squared_distances
from .inputs import checks

__all__ = [
    "ALL",
    "RBF",
    "Columns",
    "Function",
    "Kernel",
    "Linear",
    "Normalized",
    "Polynomial",
    "Precomputed",
    "Sigmoid",
    "as_kernel",
]


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, x′) = ⟨x, x′⟩"""

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return A @ B.T

    def diagonal(self, X: Matrix) -> Vector:
        return np.einsum("ij,ij->i", X, X)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, x′) = (⟨x, x′⟩ + c)^degree"""

    degree: int = 2
    c: float = 1.0

    def __post_init__(self) -> None:
        checks.whole("degree", self.degree)
        checks.number("c", self.c, low=0)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return power(A @ B.T + self.c, self.degree)


def power(base: Matrix, n: int) -> Matrix:
    """base ** n by repeated squaring. numpy's own is far slower on negative numbers."""
    if n == 1:
        return base
    return power(base, n - 1) * base if n % 2 else power(base * base, n // 2)


@dataclass(frozen=True)
class RBF(Kernel):
    """k(x, x′) = exp(−‖x − x′‖² / 2σ²)"""

    sigma: float = 1.0

    def __post_init__(self) -> None:
        checks.positive("sigma", self.sigma)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return np.exp(-squared_distances(A, B, unit=self.sigma) / 2)

    def against(self, X: Matrix, columns: Columns = ALL) -> Rows:
        return Gaussian(X[columns], self.sigma)

    def diagonal(self, X: Matrix) -> Vector:
        return np.ones(len(X))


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


@dataclass(frozen=True)
class Precomputed(Kernel):
    """X is itself the kernel values: a row per sample, a column per training sample."""

    precomputed = True

    def check(self, X: Any, like: Matrix | None = None) -> Matrix:
        """Without `like`, X is the training set's own Gram matrix."""
        K = checks.vectors(X, like)
        if like is None and K.shape[0] != K.shape[1]:
            raise ValueError(f"A Gram matrix to train on must be square, not of shape {K.shape}.")
        return K if like is not None else symmetric(K)

    def against(self, X: Matrix, columns: Columns = ALL) -> Rows:
        return partial(pick, columns=columns)

    def diagonal(self, X: Matrix) -> Vector:
        return X.diagonal()


def pick(A: Matrix, columns: Columns) -> Matrix:
    return A[:, columns] if isinstance(columns, slice) else A.take(columns, axis=1)


def symmetric(K: Matrix) -> Matrix:
    """A square matrix that equals its transpose, give or take float32's rounding."""
    allowed = 1e-5 * max(K.max(), -K.min())
    for i in range(0, len(K), 64):
        if np.abs(K[i:, i : i + 64] - K[i : i + 64, i:].T).max() > allowed:
            raise ValueError("A Gram matrix must be symmetric: k(x, x′) = k(x′, x). This is not.")
    return K
