"""Novelty detection: separate the samples from the origin of feature space, by a wide margin."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Labels, Vector
from ..inputs import checks
from ..kernels import Linear
from ..machine import KernelMachine


@dataclass(eq=False)
class OneClassSVM(KernelMachine):
    """Minimises ½ ΣΣ αᵢαⱼ k(xᵢ, xⱼ) under 0 ≤ αᵢ ≤ 1 and Σαᵢ = νm. f(x) = Σ αᵢ k(xᵢ, x) − ρ.

    At most a fraction ν of the training samples are outliers, and at least ν are support vectors.
    Use an RBF kernel to enclose the data: the linear one only cuts it off from the origin.
    """

    nu: float = 0.5
    kernel: Any = Linear()
    tol: float = 1e-6

    def fit(self, X: Any, y: Any = None) -> Self:
        X, nu = self._samples(X), checks.number("nu", self.nu)
        if not 0 < nu <= 1:
            raise ValueError(f"nu must be above 0 and at most 1, not {self.nu!r}.")
        # Below νm = 1 no α can reach its bound, and a smaller ν would only shrink f. So the sum
        # stays at 1, and the bound moves out of reach instead.
        total, bound = (nu * len(X), 1.0) if nu * len(X) >= 1 else (1.0, 2.0)
        zeros = np.zeros(len(X))
        self._solve(X, p=zeros, lo=zeros, hi=zeros + bound, total=total)
        self.alpha_, self._expansion.b = self.beta_, 0.0
        self.offset_ = threshold(-self.b_, self.score_samples(X), self.alpha_ < bound)
        self.b_ = -self.offset_
        return self

    def score_samples(self, X: Any) -> Vector:
        """Σ αᵢ k(xᵢ, x): the higher, the more normal."""
        return self._f(X)

    def decision_function(self, X: Any) -> Vector:
        """f(x), which is negative for an outlier. `offset_` is ρ."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Any) -> Labels:
        """+1 for a normal sample, which includes one on the boundary, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def fit_predict(self, X: Any, y: Any = None) -> Labels:
        return self.fit(X).predict(X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.estimator_type = "outlier_detector"
        return tags


def threshold(rho: float, scores: Vector, normal: NDArray[np.bool_]) -> float:
    """ρ, lowered so that neither `tol` nor rounding makes an outlier of a boundary point."""
    # Only a sample whose α is at its bound may lie outside. At ν = 1 that is all of them.
    rho = min(rho, scores[normal].min()) if normal.any() else scores.max()
    return float(rho - 1e-11 * np.abs(scores).max())
