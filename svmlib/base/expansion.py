"""The function that every kernel method learns: f(x) = Σ βᵢ k(xᵢ, x) + b."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Matrix, Samples, Vector
from .kernel import Kernel, Rows, no_overflow

BLOCK = 2**17  # kernel values computed at a time: few enough to stay in the processor's cache
FEWEST_ROWS = 128  # with fewer rows, a matrix product does not reach its full speed


class Expansion:
    """f as a callable. With a column of β (and an entry of b) per function, several at once.

    `vectors` are the xᵢ. With Precomputed() they are positions among `width` training samples.
    """

    def __init__(self, kernel: Kernel, vectors: Samples, beta: Matrix, b: Any, width: int = 0):
        self.kernel, self.vectors, self.beta, self.b, self.width = kernel, vectors, beta, b, width

    @classmethod
    def of(cls, kernel: Kernel, X: Samples, beta: Matrix, b: Any, rows: Any = None) -> "Expansion":
        """From a β for each of the samples X[rows]. Only those with βᵢ ≠ 0 are kept."""
        used = np.flatnonzero(beta if beta.ndim == 1 else beta.any(axis=1))
        used = used if len(used) else np.arange(1)
        if kernel.precomputed:
            return cls(kernel, used, beta[used], b, len(beta))
        return cls(kernel, X.take(used if rows is None else rows[used], axis=0), beta[used], b)

    @classmethod
    def linear(cls, kernel: Kernel, w: Matrix, b: float | Vector) -> "Expansion":
        """⟨w, x⟩ + b, with a row of w per function."""
        return cls(kernel, np.atleast_2d(w), np.eye(len(w)) if w.ndim == 2 else np.ones(1), b)

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, X: Any) -> Matrix:
        return no_overflow(np.concatenate([K @ self.beta for K in self.blocks(X)]) + self.b)

    def blocks(self, X: Any) -> Iterator[Matrix]:
        """k(X, vectors), a few rows at a time."""
        X = self.kernel.check(X, like=np.empty((0, self.width)) if self.width else self.vectors)
        size = max(BLOCK // len(self.vectors), FEWEST_ROWS)
        return (self._k(X[start : start + size]) for start in range(0, len(X), size))

    @cached_property
    def _k(self) -> Rows:
        return self.kernel.against(self.vectors)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_k"}
