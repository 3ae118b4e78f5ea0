"""What the estimators built on the dual solver share, so that each only states its problem."""

from typing import Any

import numpy as np

from . import dual
from .arrays import Matrix, Samples, Vector
from .estimator import Estimator
from .expansion import Expansion
from .inputs import checks
from .kernels import Linear, as_kernel
from .solver.gram import Gram, LinearGram


class KernelMachine(Estimator):
    """Learns f(x) = Σ βᵢ k(xᵢ, x) + b. A subclass has the settings `kernel` and `tol`.

    Its `fit` calls `_samples` and then `_solve`, and its predictions come from `_f`.
    """

    kernel: Any
    tol: float

    def _samples(self, X: Any) -> Samples:
        """The training samples, checked."""
        return as_kernel(self.kernel).check(X)

    def _solve(
        self,
        X: Samples,
        p: Vector,
        lo: Vector,
        hi: Vector,
        total: float = 0.0,
        start: Vector | None = None,
        K: Gram | None = None,
    ) -> dual.Solution:
        """Minimise ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total, and keep the resulting f.

        With 2m variables, i and m + i both belong to sample i, and `beta_[i]` is their sum.
        `K` is X's Gram matrix, if the caller has it already.
        """
        kernel, tol = as_kernel(self.kernel), checks.positive("tol", self.tol)
        if kernel == Linear():
            # Where Σβ = 0, moving the origin changes only b. Near the data it costs no digits.
            centre = middle(X[(lo < hi).reshape(-1, len(X)).any(axis=0)]) * (total == 0)
            found = dual.solve(LinearGram(X - centre), p, lo, hi, total, tol=tol, start=start)
            self._w: Vector | None = found.w
            self.b_ = found.b - float(found.w @ centre)
        else:
            found = dual.solve(K or Gram(kernel, X), p, lo, hi, total, tol=tol, start=start)
            self._w, self.b_ = None, found.b
        self.beta_ = found.beta.reshape(-1, len(X)).sum(axis=0)
        self.support_ = np.flatnonzero(self.beta_)
        self.duality_gap_, self.objective_, self.n_iter_ = found.gap, found.objective, found.steps
        vectors, weights = (X, self.beta_) if self._w is None else (self._w[None], np.ones(1))
        self._expansion = Expansion(kernel, vectors, weights, self.b_)
        if X.ndim == 2:
            self.n_features_in_ = X.shape[1]
        return found

    def _f(self, X: Any) -> Vector:
        self._check_fitted()
        return self._expansion(X)

    @property
    def w_(self) -> Vector:
        """w = Σ βᵢ xᵢ, so that f(x) = ⟨w, x⟩ + b. Only the linear kernel has it."""
        self._check_fitted()
        if self._w is None:
            raise AttributeError("Only the linear kernel has w_. With others, w is never formed.")
        return self._w


def middle(X: Matrix) -> Vector:
    """A point among the samples that no outlier can drag away: the median of some of them."""
    some = np.sort(X[:: len(X) // 128 + 1], axis=0)
    return some[len(some) // 2]
