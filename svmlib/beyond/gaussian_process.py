"""Gaussian process regression: a prediction, and how far to trust it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..base import Expansion, Regressor, checks
from ..kernels import RBF
from .training import TrainingSet


@dataclass(eq=False)
class GaussianProcess(Regressor):
    """y = f(x) + noise, where f has mean zero and covariance k(x, x′) before any data are seen."""

    kernel: Any = RBF()
    noise: float = 0.1

    def fit(self, X: Any, y: Any) -> Self:
        noise = checks.number("noise", self.noise, low=0)
        training = TrainingSet(self, X)
        y = checks.targets(y, len(training))
        # α = (K + noise²·I)⁻¹ y = L⁻ᵀL⁻¹y, where K + noise²·I = LLᵀ
        K = training.matrix()
        K[np.diag_indices_from(K)] += noise**2
        try:
            L = np.linalg.cholesky(K.T)  # LAPACK reads K.T faster
        except np.linalg.LinAlgError:
            raise ValueError(
                f"With noise={noise:g} the covariance matrix is not positive definite. Raise the "
                "noise or standardise X, and use a positive semidefinite kernel (Sigmoid is not)."
            ) from None
        self._inverse = np.linalg.inv(L)
        z = self._inverse @ y
        self.alpha_ = z @ self._inverse
        # log p(y) = −½ yᵀα − ½ log det(K + noise²·I) − ½ m log 2π
        self.log_likelihood_ = float(-z @ z / 2 - np.log(np.sqrt(2 * np.pi) * L.diagonal()).sum())
        self._X, self._f = training.X.copy(), training.function(self.alpha_)
        return self._fitted_on(X)

    def predict(self, X: Any, return_std: bool = False) -> Any:
        """The mean of f(x); with `return_std`, also its standard deviation (without the noise)."""
        mean, kernel = self._check(X)._f(X), self._f.kernel
        if not return_std:
            return mean
        if kernel.precomputed:
            raise ValueError("The standard deviation needs k(x, x), which Precomputed lacks.")
        # variance = k(x, x) − kᵀ(K + noise²·I)⁻¹k = k(x, x) − ‖L⁻¹k‖²
        blocks = Expansion(kernel, self._X, self.alpha_, 0.0).blocks(X)
        known = np.concatenate([((K @ self._inverse.T) ** 2).sum(axis=1) for K in blocks])
        return mean, np.sqrt(np.maximum(kernel.diagonal(kernel.check(X)) - known, 0))
