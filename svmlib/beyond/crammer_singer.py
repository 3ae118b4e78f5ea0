"""The Crammer–Singer multiclass SVM: a score for each class, all trained as one problem."""

import math
import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Indices, Matrix, Samples, Vector
from ..errors import ConvergenceWarning
from ..estimator import Classifier
from ..expansion import Expansion
from ..inputs import checks
from ..kernels import Kernel, Linear, as_kernel
from .crammer_singer_dual import NegativeCurvature, solve
from .crammer_singer_newton import Products
from .limits import whole_gram


def multiclass_hinge(scores: Matrix, y: Indices) -> Vector:
    """For each row of scores, how far class y falls short of leading every other class by 1."""
    wrong = np.arange(scores.shape[1]) != y[:, None]
    return (scores + wrong).max(axis=1) - scores[np.arange(len(y)), y]


@dataclass(eq=False)
class CrammerSingerSVC(Classifier):
    """Minimises ½ Σ‖w_c‖² + C Σ multiclass_hinge, for scores f_c(x) = Σ β[i, c] k(xᵢ, x) + b_c.

    b is not penalised, so with two classes this is `SVC` at twice the C. `tol` is the largest KKT
    violation. A kernel other than the linear one needs the whole Gram matrix: see `limits`.

    After `fit`: `beta_`, `b_`, `support_`, `objective_`, the relative `duality_gap_`, and for the
    linear kernel `w_`, with a row per class.
    """

    C: float = 1.0
    kernel: Any = Linear()
    tol: float = 1e-6

    def fit(self, X: Any, y: Any) -> Self:
        C, tol = checks.positive("C", self.C), checks.positive("tol", self.tol)
        kernel = as_kernel(self.kernel)
        X = kernel.check(X)
        classes, y = checks.classes(y, len(X))
        Y = np.eye(len(classes))[y]
        K, centre = centred(kernel, X)
        beta, b, gap, self.objective_ = solve_or_warn(K, Y, C, tol)
        self.classes_, self.beta_, self.duality_gap_ = classes, beta, gap
        self.support_ = np.flatnonzero(beta.any(axis=1))
        vars(self).pop("w_", None)
        if K.linear:
            self.w_ = beta.T @ K.data
            self.b_ = b - self.w_ @ centre
            self._expansion = Expansion(kernel, self.w_, np.eye(len(b)), self.b_)
        else:
            self.b_ = b - centre @ beta
            self._expansion = Expansion(kernel, X, beta, self.b_)
        if X.ndim == 2:
            self.n_features_in_ = X.shape[1]
        return self

    def decision_function(self, X: Any) -> Matrix:
        """A column of scores per class. For two classes, the second's lead over the first."""
        self._check_fitted()
        f = self._expansion(X)
        return f[:, 1] - f[:, 0] if len(self.classes_) == 2 else f


def centred(kernel: Kernel, X: Samples) -> tuple[Products, Vector]:
    """The Gram matrix about the samples' mean, which changes only b; and the mean taken away."""
    if isinstance(kernel, Linear):
        return Products(X - X.mean(axis=0), linear=True), X.mean(axis=0)
    K = whole_gram(kernel, X, "CrammerSingerSVC")
    mean = K.mean(axis=0)
    K -= mean
    K -= (mean - mean.mean())[:, None]
    return Products(K, linear=False), mean


def balanced(beta: Matrix, Y: Matrix) -> Matrix:
    """β with each class's rows shrunk a hair, so that its columns sum to 0 as the dual demands."""
    flow = beta.T @ Y
    shrink = 1 - np.linalg.lstsq(flow, flow.sum(axis=1), rcond=1e-10)[0]
    return beta * (Y @ shrink)[:, None] / max(shrink.max(), 1)


def objectives(K: Products, Y: Matrix, C: float, beta: Matrix, b: Vector) -> tuple[float, float]:
    """The primal and the dual objective. The optimum lies between them."""
    F, y, feasible = K @ beta, Y.argmax(axis=1), balanced(beta, Y)
    half_norm, slack = np.vdot(beta, F) / 2, multiclass_hinge(F + b, y)
    primal = half_norm + C * slack.sum()
    if slack.max() < 1:  # scaling w and b up until no slack is left may cost less
        primal = min(primal, half_norm / (1 - slack.max()) ** 2)
    return float(primal), float(np.vdot(feasible, Y - K @ feasible / 2))


def solve_or_warn(
    K: Products, Y: Matrix, C: float, tol: float
) -> tuple[Matrix, Vector, float, float]:
    """β, b, the relative duality gap and the dual objective."""
    try:
        beta, b, violation = solve(K, Y, C, tol)
    except NegativeCurvature:
        lift = -np.linalg.eigvalsh(K.data)[0]
        K.data[np.diag_indices(len(Y))] += lift
        message = (
            "This kernel is not positive semidefinite on these samples, so there is no duality "
            f"gap to report. The fit added {lift:.2g} to the Gram matrix's diagonal."
        )
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return *solve(K, Y, C, tol)[:2], math.nan, math.nan
    primal, dual = objectives(K, Y, C, beta, b)
    gap = max(0.0, 1 - dual / primal)
    if violation > tol:
        message = (
            f"The fit ended with a KKT violation of {violation:.2g}, above tol={tol:g}, and a "
            f"duality gap of {gap:.2g}. Standardise the features, or use a smaller C."
        )
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
    return beta, b, gap, dual
