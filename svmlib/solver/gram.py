"""The Gram matrix of a training set, as the dual solver sees it: never more of it than it needs.

Indices wrap round, so that a problem can have 2m variables: variable m + i is sample i again.
"""

from functools import cached_property

import numpy as np

from ..algebra import Kernel, Rows, no_overflow
from ..arrays import Indices, Matrix, Samples, Vector
from ..kernels import RBF, Linear, Polynomial, symmetric
from .systems import Factored
from .whole import entries, whole_matrix

CACHE_BYTES = 600 * 2**20  # the most that is ever set aside for rows; only used rows take memory
WIDE = 32  # from this many features on, looking a kernel value up is faster than computing it
THIN = 200  # up to this many features, a linear Newton step is cheap on any number of samples
SMALL = 400  # up to this many samples, the whole matrix is computed at once
SMALL_IF_COSTLY = 2000  # the same for strings and graphs, where no value should be computed twice


class Gram:
    """K[i, j] = k(X[i], X[j]). Rows are computed on demand, and the least recently used go first.

    It stands for a vector w = Σ βᵢ φ(xᵢ) of feature space by the m inner products ⟨w, φ(xⱼ)⟩.
    """

    blur = 8.0  # K's own entries are rounded, which blurs distances this many times more

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, kernel: Kernel, X: Samples) -> None:
        self.kernel, self.X, self.m = kernel, X, len(X)
        self.width = min(X.shape[1], 256) if X.ndim == 2 else 256
        at_once = kernel.precomputed or self.m <= (SMALL if X.ndim == 2 else SMALL_IF_COSTLY)
        self.whole = whole_matrix(kernel, X) if at_once else None
        diagonal = kernel.diagonal(X) if self.whole is None else self.whole.diagonal()
        self.lengths = np.sqrt(np.abs(no_overflow(diagonal)))  # ‖φ(xᵢ)‖
        capacity = min(self.m, max(CACHE_BYTES // (8 * self.m), 1)) if self.whole is None else 0
        self.cache = np.empty((capacity, self.m))
        self.owner = np.full(capacity, self.m)  # the sample in each slot of the cache; m is nobody
        self.slot, self.seen = np.full(self.m + 1, -1), np.zeros(self.m, bool)
        self.last_used, self.clock = np.arange(-capacity, 0), 0

    @cached_property
    def rows_of(self) -> Rows:
        return self.kernel.against(self.X)

    def block(self, variables: Indices) -> Matrix:
        """K[variables, variables]"""
        samples = variables % self.m
        if self.whole is not None:
            everything = np.array_equal(samples, np.arange(self.m))
            return self.whole if everything else entries(self.whole, samples, samples)
        rows_of, slots = self.kernel.against(self.X, samples), self.slot[samples]
        if self.width < WIDE:
            return rows_of(self.X[samples])
        block = np.empty((len(samples), len(samples)))
        for i in np.flatnonzero(slots >= 0):
            self.cache[slots[i]].take(samples, out=block[i], mode="clip")
        if (slots < 0).any():
            block[slots < 0] = rows_of(self.X[samples[slots < 0]])
        return block

    def factored(self, samples: Indices) -> Factored | None:
        """K[samples, samples] as AAᵀ, if it has few enough columns A for that to pay."""
        return None

    def w(self, beta: Vector) -> Vector:
        """Σ βᵢ φ(xᵢ), from only those rows where βᵢ ≠ 0."""
        beta = beta.reshape(-1, self.m).sum(axis=0)
        samples = np.flatnonzero(beta)
        if self.whole is not None:
            few = len(samples) < self.m / 4
            return beta[samples] @ self.whole[samples] if few else beta @ self.whole
        w, slots = np.zeros(self.m), self.slot[samples]
        self.clock += 1
        self.last_used[slots[slots >= 0]] = self.clock
        for part in pieces(samples[slots >= 0], 2**16 // self.m + 4):
            w += beta[part] @ self.cache[self.slot[part]]
        # The more features, the more rows it takes for a matrix product to reach full speed.
        for part in pieces(samples[slots < 0], max(2**17 // self.m, self.width, 8)):
            rows = self.rows_of(self.X[part])
            w += beta[part] @ rows
            self.keep(part, rows)
        return no_overflow(w)

    def keep(self, samples: Indices, rows: Matrix) -> None:
        """Cache these rows. Many are needed only once, so a cheap one must be asked for twice."""
        worth = self.seen[samples] | (self.width >= WIDE)
        self.seen[samples] = True
        chosen = np.flatnonzero(worth)[: len(self.cache)]
        samples, slots = samples[chosen], self.last_used.argsort(kind="stable")[: len(chosen)]
        self.slot[self.owner[slots]] = -1
        self.slot[samples], self.owner[slots] = slots, samples
        self.cache[slots], self.last_used[slots] = rows[chosen], self.clock

    def values(self, w: Vector) -> Vector:
        """⟨w, φ(xᵢ)⟩ for every sample."""
        return w

    def rounding(self, beta: Vector, w: Vector) -> Vector:
        """The size of the terms that are added up in each of `values`. Rounding grows with it."""
        return self.lengths * (np.abs(beta).reshape(-1, self.m) @ self.lengths).sum()

    def cancels(self, beta: Vector, w: Vector) -> bool:
        """Is w certain to be nothing, in every feature, next to the terms that it is the sum of?"""
        return False

    def is_indefinite(self, beta: Vector) -> bool:
        """Does K curve downwards along some direction with Σδ = 0? Tried on up to 500 samples."""
        if type(self.kernel) in (Linear, Polynomial, RBF):
            return False
        support_first = np.argsort(~beta.reshape(-1, self.m).any(axis=0), kind="stable")
        K = symmetric(self.block(support_first[:500]))
        jitter = (1e-6 * np.abs(K).max() + 1e-300) * np.eye(len(K))
        try:
            np.linalg.cholesky(K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean() + jitter)
        except np.linalg.LinAlgError:
            return True
        return False


class Part(Gram):
    """Some samples of a Gram matrix that is already computed, and begins at row `top`."""

    def __init__(self, kernel: Kernel, matrix: Matrix, samples: Indices, top: int = 0) -> None:
        self.kernel, self.matrix, self.m = kernel, matrix, len(samples)
        self.rows, self.columns = top + samples, samples
        self.lengths = np.sqrt(np.abs(matrix[self.rows, samples]))

    def block(self, variables: Indices) -> Matrix:
        return entries(self.matrix, self.rows[variables], self.columns[variables])

    def w(self, beta: Vector) -> Vector:
        return no_overflow(self.at(self.columns, beta))

    def at(self, samples: Indices, beta: Vector) -> Vector:
        """Σ βᵢ k(xᵢ, x) for any samples x of the matrix."""
        used = beta.nonzero()[0]
        if 5 * len(samples) < self.matrix.shape[1]:
            return beta[used] @ entries(self.matrix, self.rows[used], samples)
        return (beta[used] @ self.matrix.take(self.rows[used], axis=0))[samples]


class LinearGram(Gram):
    """K = XXᵀ needs no cache: w = Xᵀβ is an ordinary vector.

    Once w is kept, corrections to it are not lost in the rounding of huge multipliers.
    """

    blur = 1.0

    def __init__(self, X: Matrix) -> None:
        self.kernel, self.X, self.m = Linear(), X, len(X)
        self.lengths = np.sqrt(no_overflow(self.kernel.diagonal(X)))
        if self.lengths.max() < 1e-152 and X.any():
            raise ValueError("X is too small for float64 to hold its squares. Scale it up.")

    def block(self, variables: Indices) -> Matrix:
        A = self.X[variables % self.m]
        return A @ A.T.copy()  # without the copy, numpy takes a path that is slower at this size

    def factored(self, samples: Indices) -> Factored | None:
        return Factored(self.X[samples]) if self.X.shape[1] <= min(self.m / 2, THIN) else None

    def w(self, beta: Vector) -> Vector:
        return beta.reshape(-1, self.m).sum(axis=0) @ self.X

    def values(self, w: Vector) -> Vector:
        return self.X @ w

    def rounding(self, beta: Vector, w: Vector) -> Vector:
        return self.lengths * np.hypot.reduce(w, initial=0.0)

    def cancels(self, beta: Vector, w: Vector) -> bool:
        terms = np.abs(beta).reshape(-1, self.m).sum(axis=0) @ np.abs(self.X)
        return bool((np.abs(w) <= 1e-9 * terms).all())


def pieces(indices: Indices, size: int) -> list[Indices]:
    return [indices[start : start + size] for start in range(0, len(indices), size)]
