"""Support vector regression. Each method only states its loss as a problem for the dual solver."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Vector
from ..base import Regressor, checks
from ..dual import solve
from ..kernels import Linear
from ..solver import Gram, KernelMachine


def epsilon_insensitive(residual: Vector, epsilon: float) -> Vector:
    """The loss of a residual y − f(x): nothing inside the tube, then the distance to it."""
    return np.maximum(np.abs(residual) - epsilon, 0)


def pinball(residual: Vector, tau: float) -> Vector:
    """The loss of a residual y − f(x): τ per unit above the curve, and 1 − τ per unit below."""
    return np.maximum(tau * residual, (tau - 1) * residual)


@dataclass(eq=False)
class SVR(KernelMachine, Regressor):
    """Minimises ½‖w‖² + C Σ epsilon_insensitive(yᵢ − f(xᵢ), ε), for f(x) = Σ βᵢ k(xᵢ, x) + b."""

    C: float = 1.0
    epsilon: float = 0.1
    kernel: Any = Linear()
    tol: float = 1e-6

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        K = Gram(self.kernel, X)
        y, epsilon = checks.targets(y, len(K)), checks.number("epsilon", self.epsilon, low=0)
        C = checks.positive("C", self.C) * checks.weights(sample_weight, len(K))
        # Two variables per sample: one pulls f up to y − ε, the other pulls it down to y + ε.
        p = np.concatenate([y - epsilon, y + epsilon])
        lo, hi = np.concatenate([0 * C, -C]), np.concatenate([C, 0 * C])
        return self.keep(K, solve(K, p, lo, hi, tol=self.tol))._fitted_on(X)

    def predict(self, X: Any) -> Vector:
        return self._check(X).expansion_(X)


@dataclass(eq=False)
class QuantileSVR(KernelMachine, Regressor):
    """Minimises ½‖w‖² + C Σ pinball(yᵢ − f(xᵢ), τ). τ = ½ gives the median."""

    C: float = 1.0
    tau: float = 0.5
    kernel: Any = Linear()
    tol: float = 1e-6

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        K = Gram(self.kernel, X)
        y, tau = checks.targets(y, len(K)), checks.number("tau", self.tau)
        if not 0 < tau < 1:
            raise ValueError(f"tau must lie strictly between 0 and 1, not {self.tau!r}.")
        C = checks.positive("C", self.C) * checks.weights(sample_weight, len(K))
        # A point above the curve pulls it up with force Cτ; one below pulls down with C(1 − τ).
        return self.keep(K, solve(K, y, C * (tau - 1), C * tau, tol=self.tol))._fitted_on(X)

    def predict(self, X: Any) -> Vector:
        return self._check(X).expansion_(X)
