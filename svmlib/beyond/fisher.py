"""The kernel Fisher discriminant: the direction along which two classes are far apart and tight."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Matrix, Vector
from ..base import BinaryClassifier, checks
from ..kernels import Linear
from .training import TrainingSet

RIDGE = 1e-3  # unless one is given


def fisher_direction(K: Matrix, y: Vector, r: float) -> Vector:
    """α such that w = Σ αᵢφ(xᵢ) solves (S + rI)w = μ₊ − μ₋; S is the covariance within classes."""
    # With a row of Φ per sample, μ₊ − μ₋ = Φᵀδ and S = ΦᵀHΦ/m, where H subtracts class means.
    # So w = Φᵀα is the solution if (HK/m + rI)α = δ.
    m, plus = len(y), y > 0
    delta = np.where(plus, 1 / plus.sum(), -1 / (~plus).sum())
    system = K / m
    for members in (plus, ~plus):
        system[members] -= system[members].mean(axis=0)
    system[np.diag_indices(m)] += r
    return np.linalg.solve(system, delta)


def linear_direction(X: Matrix, y: Vector, r: float) -> tuple[Vector, Vector]:
    """The same α for K = XXᵀ, and w, from d equations instead of m."""
    m, plus = len(y), y > 0
    delta = np.where(plus, 1 / plus.sum(), -1 / (~plus).sum())
    HX = X - np.where(plus[:, None], X[plus].mean(axis=0), X[~plus].mean(axis=0))
    w = np.linalg.solve(HX.T @ HX / m + r * np.eye(X.shape[1]), delta @ X)
    return (delta - HX @ w / m) / r, w


def offset(projected: Vector, y: Vector) -> float:
    """b puts the boundary midway between the projected means, moved towards the rarer class."""
    plus, minus = projected[y > 0], projected[y < 0]
    return float(np.log(len(plus) / len(minus)) - (plus.mean() + minus.mean()) / 2)


@dataclass(eq=False)
class KernelFisher(BinaryClassifier):
    """f(x) = Σ αᵢk(xᵢ, x) + b: the log odds, were both classes Gaussian with one covariance.

    In a rich feature space some direction shrinks each class to a point, and overfits. `ridge`
    prevents that: this fraction of the samples' total variance is added in every direction.
    """

    kernel: Any = Linear()
    ridge: float | None = None

    def fit(self, X: Any, y: Any) -> Self:
        ridge = RIDGE if self.ridge is None else checks.positive("ridge", self.ridge)
        training = TrainingSet(self, X, centre=True)
        classes, y = checks.two_classes(y, len(training))
        if training.features is not None and training.X.shape[1] < len(y):
            Z, variances = training.X, training.X.var(axis=0)
            # In any units, the ridge must stay small next to the feature that varies least.
            least = min(variances[variances > 1e-12 * variances.sum()], default=0.0)
            variance = len(variances) * least if self.ridge is None else variances.sum()
            alpha, w = linear_direction(Z, y, ridge * (variance or 1.0))
            self._f = training.hyperplane(w, offset(Z @ w, y))
        else:
            K = training.matrix()
            variance = K.diagonal().mean() - K.mean()  # the mean of ‖φᵢ − μ‖²
            alpha = fisher_direction(K, y, ridge * (abs(variance) or 1.0))
            self._f = training.function(alpha, offset(K @ alpha, y))
        self.classes_, self.alpha_ = classes, alpha
        return self._fitted_on(X)

    def decision_function(self, X: Any) -> Vector:
        return self._check(X)._f(X)
