"""The support vector classifier."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .arrays import Labels, Vector
from .estimator import BinaryClassifier
from .inputs import checks
from .kernels import Linear
from .machine import KernelMachine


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
        X = self._samples(X)
        classes, y = checks.two_classes(y, len(X))
        self._solve(X, *self._problem(classes, y, checks.weights(sample_weight, len(X))))
        self.classes_ = classes
        return self

    @property
    def alpha_(self) -> Vector:
        """One multiplier for each training sample, in the order given."""
        self._check_fitted()
        return np.abs(self.beta_)

    def decision_function(self, X: Any) -> Vector:
        """f(x) = Σ αᵢyᵢ k(xᵢ, x) + b"""
        return self._f(X)

    def _problem(self, classes: Labels, y: Vector, weight: Vector) -> tuple[Vector, Vector, Vector]:
        """The solver's p, lo and hi. With β = yα, Q = yᵀβ − ½βᵀKβ, and βᵢ is between 0 and yᵢC."""
        C = checks.positive("C", self.C, infinite=True)
        weight = weighted_by_class(weight, self.class_weight, classes, (y > 0).astype(int))
        bound = y * np.where(weight > 0, C, 0) * weight  # weight 0 removes a sample, at C = ∞ too
        return y, np.minimum(bound, 0), np.maximum(bound, 0)


def weighted_by_class(weight: Vector, class_weight: Any, classes: Labels, index: Labels) -> Vector:
    """Each sample's weight times its class's. "balanced" gives every class the same total."""
    totals = np.bincount(index, weight)
    if class_weight is None:
        factor = np.ones(len(classes))
    elif isinstance(class_weight, dict):
        names = classes.tolist()
        if any(n not in names for n in class_weight) and any(n not in class_weight for n in names):
            raise ValueError(f"class_weight names {list(class_weight)}, but y holds {names}.")
        factor = np.array([checks.number("class_weight", class_weight.get(n, 1), 0) for n in names])
    elif isinstance(class_weight, str) and class_weight == "balanced":
        factor = totals.mean() / np.where(totals > 0, totals, 1)
    else:
        raise ValueError(
            f'class_weight must be None, "balanced" or {{label: weight}}, not {class_weight!r}.'
        )
    for name in classes[(totals == 0) | (factor == 0)]:
        raise ValueError(f"Every sample of class {name} has weight 0, which leaves one class.")
    return weight * factor[index]
