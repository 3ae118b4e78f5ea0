"""The training samples of a method that fits on their whole Gram matrix."""

from typing import Any

import numpy as np

from ..arrays import Matrix, Vector
from ..base import Expansion, no_overflow
from ..solver import Gram

MAX_SAMPLES = 8_000  # their Gram matrix takes 512 MB, and a method may need a few of that size


class TrainingSet(Gram):
    """With `centre`, the linear kernel keeps its precision on data far from the origin."""

    def __init__(self, method: Any, X: Any, centre: bool = False) -> None:
        super().__init__(method.kernel, X)
        self.method, self.origin = type(method).__name__, np.zeros(self.X.shape[1:])
        if centre and self.features is not None:
            self.origin = self.X.mean(axis=0)
            self.features = self.X = self.X - self.origin
            no_overflow(np.asarray(np.vdot(self.X, self.X)))

    def matrix(self) -> Matrix:
        """K, which the caller may overwrite. Too large a one is refused before it takes memory."""
        if (m := len(self)) > MAX_SAMPLES:
            raise ValueError(
                f"{self.method} holds the whole Gram matrix, so it takes at most {MAX_SAMPLES:,} "
                f"samples. Your {m:,} would need {8 * m * m / 1e9:.1f} GB. Fit on a subset."
            )
        return self.whole.copy() if self.kernel.precomputed else self.whole

    def function(self, beta: Matrix, b: float | Vector = 0.0) -> Expansion:
        """f(x) = Σ βᵢk(xᵢ, x) + b. With a column of β per function, several at once."""
        if self.features is None:
            return Expansion.of(self.kernel, self.X, beta, b)
        return self.hyperplane(beta.T @ self.features, b)

    def hyperplane(self, w: Matrix, b: float | Vector) -> Expansion:
        """f(x) = ⟨w, x − origin⟩ + b."""
        return Expansion.linear(self.kernel, w, b - w @ self.origin)
