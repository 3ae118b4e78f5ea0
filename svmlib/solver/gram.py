"""The Gram matrix of a training set, and each problem's part of it, computed only as needed.

W holds positions among a problem's variables. Any past their end are padding, and never move.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Indices, Matrix, Samples, Vector
from ..base import Gaussian, Kernel, as_kernel, checks, no_overflow
from ..base.gaussian import NEGLIGIBLE
from .newton import Dense, Factored
from .problem import Problem

TILE = 400  # samples: a tile of K that fits the processor's cache
WHOLE = 6000  # samples: the most whose whole matrix is kept, if that pays (288 MB)
WIDE = 128  # features: from here on, looking a kernel value up is faster than computing it
TAME = 1e4  # the largest ‖x‖²/σ² at which a plain product gives RBF's exponents to 1e-12
PROBED = 500  # samples on which a kernel is tried for negative eigenvalues
ENTRIES = 2**16  # kernel values at a time: few enough to stay in the processor's cache
FEWEST_ROWS = 32  # at a time, for a matrix product to be worth its while
THIN = 200  # features: up to here, a linear Newton step is cheap on any number of samples


class Lookup(Kernel):
    """The kernel whose samples are positions in a matrix."""

    def __init__(self, K: Matrix) -> None:
        self.K = K

    def gram(self, A: Indices, B: Indices) -> Matrix:
        return self.K.take(A[:, None] * len(self.K) + B, mode="clip")

    def diagonal(self, X: Indices) -> Vector:
        return self.K[X, X]


class Part:
    """It stands for a vector w = Σ βᵢ φ(xᵢ) of feature space by the inner products ⟨w, φ(xⱼ)⟩."""

    blur = 8.0  # K's own entries are rounded, which blurs distances this many times more
    thin = False  # whether Newton steps are cheap on all variables at once
    origin: Vector | None = None  # the point from which w is measured, if w is a plain vector

    def __init__(self, kernel: Kernel, X: Samples) -> None:
        self.kernel, self.X, self.rows_of = kernel, X, kernel.against(X)
        self.lengths = np.sqrt(np.abs(no_overflow(kernel.diagonal(X))))  # ‖φ(xᵢ)‖

    def rows(self, W: Indices) -> Matrix:
        return self.rows_of(self.X[W])

    def blocks(self, parts: Sequence[Self], W: Indices, kind: type) -> Matrix:
        """K[W, W] of each part. The copy spares numpy a slow path for one and the same array."""
        samples = (p.X.take(own, axis=0, mode="clip") for p, own in zip(parts, W, strict=True))
        return np.array([self.kernel.gram(X, X.copy()) for X in samples], kind)

    def system(self, W: Indices) -> Dense | Factored:
        """K[W, W], for Newton steps."""
        return Dense(self.blocks([self], W[None], float)[0], self.blur)

    def add(self, w: Vector, W: Indices, move: Vector) -> None:
        """w += Σ moveᵢ φ(xᵢ)"""
        size = max(ENTRIES // len(w), FEWEST_ROWS)
        for start in range(0, len(W), size):
            w += move[start : start + size] @ self.rows(W[start : start + size])

    def values(self, w: Vector) -> Vector:
        """⟨w, φ(xᵢ)⟩ for every variable."""
        return w

    def size(self, beta: Vector, w: Vector) -> float:
        """Times ‖φ(xᵢ)‖, the size of the terms in each of `values`. Rounding grows with it."""
        return float(np.abs(beta) @ self.lengths)

    def cancels(self, beta: Vector, w: Vector) -> bool:
        return False


class GaussianPart(Part):
    """K = exp(left · right) is made anew each time, which is quicker than looking it up."""

    def __init__(self, gaussian: Gaussian, samples: Indices) -> None:
        self.gaussian, self.samples, self.lengths = gaussian, samples, np.ones(len(samples))
        self.right = gaussian.right.take(samples, axis=1)

    def rows(self, W: Indices) -> Matrix:
        return self.exp(self.gaussian.left.take(self.samples[W], axis=0) @ self.right)

    def blocks(self, parts: Sequence[Self], W: Indices, kind: type) -> Matrix:
        S = np.array([p.samples.take(own, mode="clip") for p, own in zip(parts, W, strict=True)])
        left: Matrix = self.gaussian.left.take(S, axis=0).astype(kind, copy=False)
        right = left.mT.copy()
        right[:, -2:] = right[:, :-3:-1]  # the two factors differ only in their last two entries
        return self.exp(left @ right)

    def exp(self, z: Matrix) -> Matrix:
        """Near underflow, exp is ten times slower."""
        far = self.gaussian.longest > -NEGLIGIBLE
        return np.exp(z.clip(NEGLIGIBLE, 0, out=z) if far else z, out=z)


class LinearPart(Part):
    """K = XXᵀ, and w is an ordinary vector. Corrections to it survive even huge multipliers."""

    blur = 1.0

    def __init__(self, kernel: Kernel, X: Matrix, problem: Problem) -> None:
        # Where Σβ = 0, moving the origin changes only b. Near the data it costs no digits, and
        # no outlier can drag the median of a hundred samples away.
        used = problem.rows[(problem.lo < problem.hi) & (problem.total == 0)]
        some = np.sort(X[used[:: len(used) // 128 + 1]], axis=0)
        self.origin = some[len(some) // 2] if len(some) else np.zeros(X.shape[1])
        self.kernel, self.X = kernel, X[problem.rows] - self.origin
        self.lengths = np.sqrt(no_overflow(np.einsum("ij,ij->i", self.X, self.X)))
        self.thin = X.shape[1] <= min(len(self.X) / 2, THIN)
        if self.lengths.max() < 1e-152 and self.X.any():
            raise ValueError("X is too small for float64 to hold its squares. Scale it up.")

    def system(self, W: Indices) -> Dense | Factored:
        return Factored(self.X.take(W, axis=0, mode="clip")) if self.thin else super().system(W)

    def add(self, w: Vector, W: Indices, move: Vector) -> None:
        w += move @ self.X.take(W, axis=0)

    def values(self, w: Vector) -> Vector:
        return self.X @ w

    def size(self, beta: Vector, w: Vector) -> float:
        return float(np.hypot.reduce(w, initial=0.0))

    def cancels(self, beta: Vector, w: Vector) -> bool:
        """Is w certain to be nothing, in every feature, next to the terms that it is the sum of?"""
        return bool((np.abs(w) <= 1e-9 * np.abs(beta) @ np.abs(self.X)).all())


class Gram:
    """K[i, j] = k(X[i], X[j]). `features` is X if K = XXᵀ, and otherwise None."""

    def __init__(self, kernel: Any, X: Any) -> None:
        self.kernel = as_kernel(kernel)
        self.X = self.kernel.check(X)
        if self.X.ndim == 1:  # the kernel may limit the work of comparing all with all
            self.kernel.check(self.X, like=self.X)
        self.features = self.X if self.kernel.is_linear else None

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    @np.errstate(over="ignore", invalid="ignore")
    def whole(self) -> Matrix:
        """All of K, from tiles that are each used twice."""
        if self.kernel.precomputed:
            return np.ascontiguousarray(self.X)
        K = np.empty((len(self), len(self)))
        tiles = [slice(start, start + TILE) for start in range(0, len(self), TILE)]
        for k, right in enumerate(tiles):
            rows_of = self.kernel.against(self.X[right])
            for left in tiles[: k + 1]:
                K[left, right] = tile = no_overflow(rows_of(self.X[left]))
                if left != right:
                    K[right, left] = tile.T
        return K

    def parts(self, problems: Sequence[Problem]) -> list[Part]:
        """For each problem, the quickest way to its part of K."""
        if self.features is not None:
            return [LinearPart(self.kernel, self.features, problem) for problem in problems]
        costly = self.X.ndim == 1 or self.X.shape[1] >= WIDE or not self.kernel.is_definite
        if self.kernel.precomputed or (costly and len(self) <= WHOLE):
            return [Part(Lookup(self.whole), problem.rows) for problem in problems]
        rows_of = self.kernel.against(self.X)
        if isinstance(rows_of, Gaussian) and rows_of.longest <= TAME:
            return [GaussianPart(rows_of, problem.rows) for problem in problems]
        return [Part(self.kernel, self.X[problem.rows]) for problem in problems]

    def is_indefinite(self, first: Indices) -> bool:
        """Does K curve downwards along some direction with Σδ = 0? Tried on these samples first."""
        if self.kernel.is_definite:
            return False
        rows = np.argsort(~np.isin(np.arange(len(self)), first), kind="stable")[:PROBED]
        known = self.kernel.precomputed or "whole" in vars(self)
        K = self.whole[np.ix_(rows, rows)] if known else self.kernel(self.X[rows])
        jitter = (1e-6 * np.abs(checks.gram_matrix(K)).max() + 1e-300) * np.eye(len(K))
        try:
            np.linalg.cholesky(K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean() + jitter)
        except np.linalg.LinAlgError:
            return True
        return False
