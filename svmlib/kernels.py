"""Kernels: small immutable values. `k(A, B)` is the Gram matrix of two sets of samples."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Matrix
from .base import Gaussian, Kernel, Rows, checks


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, x′) = ⟨x, x′⟩"""

    is_linear = is_definite = True

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return A @ B.T


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, x′) = (⟨x, x′⟩ + c)^degree"""

    degree: int = 2
    c: float = 1.0
    is_definite = True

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
    is_definite = True

    def __post_init__(self) -> None:
        checks.positive("sigma", self.sigma)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return Gaussian(B, self.sigma)(A)  # the formula, arranged as one matrix product

    def against(self, B: Matrix) -> Rows:
        return Gaussian(B, self.sigma)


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
        return checks.gram_matrix(checks.vectors(X)) if like is None else checks.vectors(X, like)

    def gram(self, A: Matrix, B: Matrix) -> Matrix:
        return A

    def against(self, B: Any) -> Rows:
        """B holds the positions of training samples."""
        return lambda A: A.take(B, axis=1)
