"""Gaussian process regression: a prediction, and how far to trust it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Matrix
from ..estimator import Regressor
from ..inputs import checks
from ..kernels import RBF
from .linalg import solve_lower, solve_upper
from .training import TrainingSet


@dataclass(eq=False)
class GaussianProcess(Regressor):
    """y = f(x) + noise, where f has mean zero and covariance k(x, x′) before any data are seen.

    `noise` is a standard deviation. RBF expects f to stay within about ±2, so standardise y, or
    scale the kernel: 25 * RBF() + 100. `log_likelihood_` is log p(y), to compare such choices by.
    """

    kernel: Any = RBF()
    noise: float = 0.1

    def fit(self, X: Any, y: Any) -> Self:
        noise = checks.number("noise", self.noise, low=0)
        training = TrainingSet(self, X)
        y = checks.targets(y, len(training.X))
        # α = (K + noise²·I)⁻¹ y, in two triangular steps, since K + noise²·I = LLᵀ
        L = cholesky(training.K, noise)
        z = solve_lower(L, y)
        self.alpha_ = solve_upper(L.T, z)
        # log p(y) = −½ yᵀα − ½ log det(K + noise²·I) − ½ m log 2π
        self.log_likelihood_ = float(-z @ z / 2 - np.log(np.sqrt(2 * np.pi) * L.diagonal()).sum())
        self._X, self._L, self._f = training.X, L, training.function(self.alpha_)
        return self

    def predict(self, X: Any, return_std: bool = False) -> Any:
        """The mean of f(x); with `return_std`, also its standard deviation (without the noise)."""
        self._check_fitted()
        if not return_std:
            return self._f(X)
        kernel = self._f.kernel
        if getattr(kernel, "precomputed", False):
            raise ValueError("The standard deviation needs k(x, x), which Precomputed lacks.")
        X, k = kernel.check(X, like=self._X), kernel.against(self._X)
        mean, variance = np.empty((2, len(X)))
        for start in range(0, len(X), 1000):
            rows = slice(start, start + 1000)
            K = k(X[rows])
            mean[rows] = K @ self.alpha_
            # variance = k(x, x) − kᵀ(K + noise²·I)⁻¹k = k(x, x) − ‖L⁻¹k‖²
            variance[rows] = kernel.diagonal(X[rows]) - (solve_lower(self._L, K.T) ** 2).sum(axis=0)
        return mean, np.sqrt(np.maximum(variance, 0))


def cholesky(K: Matrix, noise: float) -> Matrix:
    """The lower triangular L with LLᵀ = K + noise²·I. Overwrites K."""
    K[np.diag_indices_from(K)] += noise**2
    try:
        return np.linalg.cholesky(K.T).astype(float, copy=False)  # LAPACK reads K.T faster
    except np.linalg.LinAlgError:
        raise ValueError(
            f"With noise={noise:g} the covariance matrix is not positive definite. Raise the noise "
            "or standardise X, and use a kernel that is positive semidefinite (Sigmoid is not)."
        ) from None
