"""The training samples of a method that fits on their whole Gram matrix."""

from functools import cached_property
from typing import Any

import numpy as np

from ..algebra import no_overflow
from ..arrays import Matrix, Vector
from ..expansion import Expansion
from ..kernels import Linear, as_kernel
from .limits import check_size, whole_gram


class TrainingSet:
    """Checked samples X, at most limits.MAX_SAMPLES of them, and their Gram matrix K.

    A method that does not care where the origin is asks to `centre`. The linear kernel then keeps
    its precision on data far from zero.
    """

    def __init__(self, method: Any, X: Any, centre: bool = False) -> None:
        self.kernel = as_kernel(method.kernel)
        X = self.kernel.check(X)
        self.origin = X.mean(axis=0) if centre and self.kernel == Linear() else None
        self.X = X.copy() if self.origin is None else X - self.origin
        self.method = type(method).__name__
        check_size(len(X), self.method)
        self.narrow = self.origin is not None and 4 * X.shape[1] < len(X)  # X is cheaper than K
        if self.narrow:
            no_overflow(np.asarray(np.vdot(self.X, self.X)))

    @cached_property
    def K(self) -> Matrix:
        return whole_gram(self.kernel, self.X, self.method)

    def function(self, beta: Matrix, b: float | Vector = 0.0) -> Expansion:
        """f(x) = Σ βᵢk(xᵢ, x) + b. With a column of β per function, several at once."""
        if self.origin is None:
            return Expansion(self.kernel, self.X, beta, b)
        return self.linear_function(beta.T @ self.X, b)

    def linear_function(self, w: Matrix, b: float | Vector) -> Expansion:
        """f(x) = ⟨w, x − origin⟩ + b."""
        pick = np.eye(len(w)) if w.ndim == 2 else np.ones(1)
        return Expansion(self.kernel, np.atleast_2d(w), pick, b - w @ np.asarray(self.origin))
