"""The support vector classifier."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .arrays import Labels, Vector
from .base import BinaryClassifier, Task, checks, clone, weighted_by_class
from .dual import solve, solve_all
from .kernels import Linear
from .solver import Gram, KernelMachine, Problem


@dataclass(eq=False)
class SVC(KernelMachine, BinaryClassifier):
    """Maximises Q(α) = Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ k(xᵢ, xⱼ) under 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0.

    C=math.inf is the hard margin. `tol` is the largest KKT violation that a fit may leave.
    `class_weight` ({label: weight} or "balanced") and `sample_weight` multiply a sample's C.
    """

    C: float = 1.0
    kernel: Any = Linear()
    tol: float = 1e-6
    class_weight: dict[Any, float] | str | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        K = Gram(self.kernel, X)
        classes, y = checks.two_classes(y, len(K))
        # With βᵢ = αᵢyᵢ, Q = yᵀβ − ½βᵀKβ and Σβ = 0.
        lo, hi = self.bounds(classes, y, sample_weight)
        self.keep(K, solve(K, y, lo, hi, tol=self.tol))
        self.classes_ = classes
        return self._fitted_on(X)

    def bounds(self, classes: Labels, y: Vector, sample_weight: Any) -> tuple[Vector, Vector]:
        """0 ≤ αᵢ ≤ C puts βᵢ between 0 and yᵢC."""
        C: Any = checks.positive("C", self.C, infinite=True)
        if sample_weight is not None or self.class_weight is not None:
            weight = checks.weights(sample_weight, len(y))
            weight = weighted_by_class(weight, self.class_weight, classes, (y > 0).astype(int))
            C = np.where(weight > 0, C, 0) * weight  # weight 0 removes a sample, at C = ∞ too
        return np.minimum(y * C, 0), np.maximum(y * C, 0)

    def decision_function(self, X: Any) -> Vector:
        """f(x) = Σ αᵢyᵢ k(xᵢ, x) + b"""
        return self._check(X).expansion_(X)

    @property
    def alpha_(self) -> Vector:
        """One multiplier for each training sample, in the order given."""
        return np.abs(self._check().beta_)

    @staticmethod
    def fit_all(X: Any, tasks: Sequence[Task]) -> Iterator["SVC"]:
        """`fit` for many tasks with one kernel. They go to the solver together."""
        svms, problems = [], []
        for model, rows, y, weight in tasks:
            svms.append(svm := clone(model))
            svm.classes_, y = checks.two_classes(y, len(rows))
            lo, hi = svm.bounds(svm.classes_, y, weight)
            problems.append(Problem(rows, y, lo, hi, tol=svm.tol))
        K = Gram(svm.kernel, X)
        for svm, problem, solution in zip(svms, problems, solve_all(K, problems), strict=True):
            yield svm.keep(K, solution, problem.rows)
