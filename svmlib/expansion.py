"""The function that every kernel method learns: f(x) = Σ βᵢ k(xᵢ, x) + b."""

from typing import Any

import numpy as np

from .algebra import Kernel, no_overflow
from .arrays import Matrix, Samples, Vector

BLOCK = 2**17  # kernel values computed at a time: few enough to stay in the processor's cache


class Expansion:
    """f as a callable. With a column of β (and an entry of b) per function, several at once."""

    def __init__(self, kernel: Kernel, X: Samples, beta: Matrix, b: float | Vector = 0.0) -> None:
        support = np.flatnonzero(beta.reshape(len(X), -1).any(axis=1))
        support = support if len(support) else np.arange(1)
        self.kernel, self.like = kernel, X[:1].copy()
        self.k, self.beta, self.b = kernel.against(X, support), beta[support], b

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, X: Any) -> Matrix:
        X = self.kernel.check(X, like=self.like)
        rows = max(BLOCK // len(self.beta), 64)
        blocks = (X[start : start + rows] for start in range(0, len(X), rows))
        return no_overflow(np.concatenate([self.k(A) @ self.beta for A in blocks]) + self.b)
