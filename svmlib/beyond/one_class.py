"""Novelty detection: separate the samples from the origin of feature space, by a wide margin."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Labels, Vector
from ..base import checks
from ..dual import solve
from ..kernels import RBF
from ..solver import Gram, KernelMachine


@dataclass(eq=False)
class OneClassSVM(KernelMachine):
    """Minimises ½ ΣΣ αᵢαⱼ k(xᵢ, xⱼ) under 0 ≤ αᵢ ≤ 1 and Σαᵢ = νm. f(x) = Σ αᵢ k(xᵢ, x) − ρ."""

    nu: float = 0.5
    kernel: Any = RBF()
    tol: float = 1e-6
    kind = "outlier_detector"

    def fit(self, X: Any, y: Any = None) -> Self:
        K, nu = Gram(self.kernel, X), checks.number("nu", self.nu)
        if not 0 < nu <= 1:
            raise ValueError(f"nu must be above 0 and at most 1, not {self.nu!r}.")
        # Below νm = 1 no α can reach its bound, and a smaller ν would only shrink f. So the sum
        # stays at 1, and the bound moves out of reach instead.
        total, bound = (nu * len(K), 1.0) if nu * len(K) >= 1 else (1.0, 2.0)
        zeros = np.zeros(len(K))
        self.keep(K, solve(K, zeros, zeros, zeros + bound, total, tol=self.tol))._fitted_on(X)
        self.alpha_, self.expansion_.b = self.beta_, 0.0
        # Only a sample whose α is at its bound may lie outside. Lower ρ until neither `tol` nor
        # rounding makes an outlier of another. At ν = 1 there is no other.
        scores, normal = self.score_samples(X), self.alpha_ < bound
        rho = min(-self.b_, scores[normal].min()) if normal.any() else scores.max()
        self.offset_ = float(rho - 1e-11 * np.abs(scores).max())
        self.b_ = -self.offset_
        return self

    def score_samples(self, X: Any) -> Vector:
        """Σ αᵢ k(xᵢ, x): the higher, the more normal."""
        return self._check(X).expansion_(X)

    def decision_function(self, X: Any) -> Vector:
        """f(x), which is negative for an outlier. `offset_` is ρ."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Any) -> Labels:
        """+1 for a normal sample, which includes one on the boundary, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def fit_predict(self, X: Any, y: Any = None) -> Labels:
        return self.fit(X).predict(X)
