"""Feature spaces: an explicit map, how large such maps grow, and when a kernel has one."""

import math
from typing import Any, NamedTuple

import numpy as np

from .arrays import Matrix
from .base import as_kernel, checks

MOST_ENTRIES = 250_000_000  # 2 GB of float64


def quadratic_map(X: Any) -> Matrix:
    """φ(x) for each row, such that ⟨φ(u), φ(v)⟩ = (1 + ⟨u, v⟩)².

    For d = 2, φ(x) = (1, x₁², √2x₁x₂, x₂², √2x₁, √2x₂).
    """
    X = checks.vectors(X)
    check_size(*X.shape)
    i, j = np.triu_indices(X.shape[1])  # every pair with i ≤ j
    products = X[:, i] * X[:, j] * np.where(i == j, 1, math.sqrt(2))
    return np.column_stack([np.ones(len(X)), products, math.sqrt(2) * X])


def check_size(m: int, d: int) -> None:
    if m * polynomial_dimension(d, 2) > MOST_ENTRIES:
        raise ValueError(
            f"The quadratic map of X would hold {m:,} × {polynomial_dimension(d, 2):,} numbers, "
            f"and the limit is {MOST_ENTRIES:,}. The kernel Polynomial(degree=2) needs no map."
        )


def polynomial_dimension(d: int, degree: int) -> int:
    """How many features stand behind (⟨x, x′⟩ + c)^degree for c > 0: one for each monomial."""
    d, degree = checks.whole("d", d), checks.whole("degree", degree, low=0)
    return math.comb(d + degree, degree)


def cover_count(m: int, d: int) -> int:
    """How many of the 2^m labellings of m points a hyperplane through the origin can separate.

    The points lie in general position in d dimensions. For hyperplanes with a b, pass d + 1.
    """
    m, d = checks.whole("m", m), checks.whole("d", d)
    # 2 Σ binom(m − 1, k) for k = 0 … d − 1
    return 2 * sum(math.comb(m - 1, k) for k in range(min(d, m)))


def cover_fraction(m: int, d: int) -> float:
    """The chance that a random labelling is one of those that `cover_count` counts."""
    return cover_count(m, d) / 2 ** int(m)


class MercerCheck(NamedTuple):
    """True if the Gram matrix is symmetric and has no eigenvalue below −`rounding`."""

    passed: bool
    smallest_eigenvalue: float
    rounding: float
    symmetric: bool

    def __bool__(self) -> bool:
        return self.passed


def mercer_check(kernel: Any, X: Any) -> MercerCheck:
    """Is the Gram matrix of these samples positive semidefinite, as far as float64 can tell?

    One failure proves that the kernel has no feature map. A pass speaks for these samples only.
    """
    K = checks.finite(as_kernel(kernel)(X), "The Gram matrix")
    if K.ndim != 2 or K.shape[0] != K.shape[1]:
        raise ValueError(f"A Gram matrix has a row and a column per sample, not shape {K.shape}.")
    eigenvalues = np.linalg.eigvalsh(K / 2 + K.T / 2)
    rounding = float(100 * len(K) * np.finfo(float).eps * np.abs(eigenvalues).max())
    symmetric = bool(np.abs(K - K.T).max() <= rounding)
    smallest = float(eigenvalues[0])
    return MercerCheck(symmetric and smallest >= -rounding, smallest, rounding, symmetric)
