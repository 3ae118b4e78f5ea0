"""The Crammer–Singer multiclass SVM: a score for each class, all trained as one problem.

Its dual has a constraint per sample, so `dual.solve` cannot take it. With Y[i, c] = 1 where sample
i has class c: minimise ½⟨β, Kβ⟩ − ⟨β, Y⟩ under β ≤ CY, with every row and column of β summing to 0.
Each round adds ‖β − the last round's β‖² / 2·step. That rounds off the hinge's corners, so that
Newton's method works on the primal. The step grows, and the rounds converge to the exact answer.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from ..arrays import Indices, Matrix, Vector
from ..base import Classifier, checks, warn
from ..kernels import Linear
from ..solver.certificate import shortfall
from ..solver.polish import conjugate_gradients
from .pca import centre_gram
from .training import TrainingSet

DIRECT = 700  # unknowns: up to here, elimination is surer and quicker than conjugate gradients
ROUNDS, NEWTON_STEPS, GRADIENT_STEPS, HALVINGS = 80, 50, 500, 30  # the most of each


def multiclass_hinge(scores: Matrix, y: Indices) -> Vector:
    """For each row of scores, how far class y falls short of leading every other class by 1."""
    wrong = np.arange(scores.shape[1]) != y[:, None]
    return (scores + wrong).max(axis=1) - scores[np.arange(len(y)), y]


@dataclass(eq=False)
class CrammerSingerSVC(Classifier):
    """Minimises ½ Σ‖w_c‖² + C Σ multiclass_hinge, for f_c(x) = Σ β[i, c] k(xᵢ, x) + b_c."""

    C: float = 1.0
    kernel: Any = Linear()
    tol: float = 1e-6

    def fit(self, X: Any, y: Any) -> Self:
        C, tol = checks.positive("C", self.C), checks.positive("tol", self.tol)
        training = TrainingSet(self, X, centre=True)
        classes, y = checks.classes(y, len(training))
        Y = np.eye(len(classes))[y]
        convex = not training.is_indefinite(np.arange(0))
        K, mean = centred(training, convex)
        beta, b, violation = solve(K, Y, C, tol)
        primal, dual = objectives(K, Y, C, beta, b) if convex else (np.nan, np.nan)
        self.classes_, self.beta_, self.objective_ = classes, beta, dual
        self.duality_gap_ = gap = float(np.maximum(1 - dual / primal, 0))
        if violation > tol:
            warn(shortfall(gap, violation, tol))
        self.support_ = np.flatnonzero(beta.any(axis=1))
        self.expansion_ = training.function(beta, b - mean @ beta)
        self.b_ = self.expansion_.b
        vars(self).pop("w_", None)
        if K.factored:
            self.w_ = self.expansion_.vectors
        return self._fitted_on(X)

    def decision_function(self, X: Any) -> Matrix:
        """A column of scores per class. For two classes, the second's lead over the first."""
        f = self._check(X).expansion_(X)
        return f[:, 1] - f[:, 0] if len(self.classes_) == 2 else f


class Products(NamedTuple):
    """The Gram matrix plus a constant. If `factored`, `data` is X and K = XXᵀ is never formed."""

    data: Matrix
    factored: bool
    constant: float = 0.0

    def __matmul__(self, V: Matrix) -> Matrix:
        product = self.data @ (self.data.T @ V if self.factored else V)
        return product + self.constant * (np.ones(len(V)) @ V)

    def among(self, rows: Indices, plus: float = 0.0) -> "Products":
        data = self.data[rows] if self.factored else self.data[np.ix_(rows, rows)]
        return Products(data, self.factored, self.constant + plus)


def centred(training: TrainingSet, convex: bool) -> tuple[Products, Vector]:
    """The Gram matrix about the samples' mean, which changes only b; and its columns' old means."""
    if training.features is not None:
        return Products(training.features, factored=True), np.zeros(len(training))
    K, mean = centre_gram(training.matrix()), training.whole.mean(axis=0)
    if not convex:
        K[np.diag_indices(len(K))] += (lift := -np.linalg.eigvalsh(K)[0])
        warn(f"This kernel is not positive semidefinite here, so each Kᵢᵢ got {lift:.2g} more.")
    return Products(K, factored=False), mean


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


def project(V: Matrix, top: Matrix) -> Matrix:
    """The nearest matrix to V that is at most `top` and whose rows sum to 0."""
    own, k = top > 0, np.arange(1.0, V.shape[1])[:, None]
    lowest = np.tri(len(k)) @ np.sort(np.where(own, np.inf, V), axis=1)[:, :-1].T
    # Subtract the least shift that would do if just the k lowest other classes ended below 0,
    # with the sample's own class either below C or at it.
    shifts = np.minimum((lowest + V[own]) / (k + 1), (lowest + top.max()) / k)
    return np.minimum(V - np.minimum(shifts.min(axis=0), V[own])[:, None], top)


def newton(K: Products, free: np.ndarray, error: Matrix, pull: Matrix, step: float) -> Matrix:
    """d with (I + step·PK) d = error. P keeps the free entries and centres rows; pull = K·error."""
    rows, d = np.flatnonzero(free.sum(axis=1) > 1), error.copy()
    K, free = K.among(rows), free[rows]
    if free.sum() - len(rows) <= DIRECT:
        d[rows] -= by_elimination(K, free, pull[rows], step)
        return d
    share, ones = free / free.sum(axis=1, keepdims=True), np.ones((free.shape[1],) * 2)

    def P(V: Matrix) -> Matrix:
        return (V * free - V * free @ ones * share).reshape(1, -1)

    def system(z: Matrix) -> Matrix:
        return P(K @ z.reshape(free.shape)) + z / step

    enough = 1e-3 * min(np.vdot(error, error) / step**2, np.sum((target := P(pull[rows])) ** 2))
    d[rows] -= conjugate_gradients(system, target, GRADIENT_STEPS, enough).reshape(free.shape)
    return d


def by_elimination(K: Products, free: np.ndarray, target: Matrix, step: float) -> Matrix:
    """Solve (I/step + PKP) z = P·target exactly, as moves out of each row's first free entry."""
    first, classes = free.argmax(axis=1), np.arange(free.shape[1])
    i, c = np.nonzero(free & (classes != first[:, None]))
    moves = 1.0 * (classes == c[:, None]) - (classes == first[i, None])
    block = (K.data[i] @ K.data[i].T if K.factored else K.data[np.ix_(i, i)]) + K.constant
    H, z = (block + (i == i[:, None]) / step) * (moves @ moves.T), np.zeros_like(target)
    z[i, c] = np.linalg.solve(H, target[i, c] - target[i, first[i]])
    z[np.arange(len(z)), first] = -z.sum(axis=1)
    return z


def one_round(
    K: Products, top: Matrix, A: Matrix, V: Matrix, step: float, tol: float
) -> tuple[Matrix, int]:
    """Move A, and with it V = constant − step·KA, until A = project(V). Also counts the steps."""
    beta = project(V, top)
    for count in range(NEWTON_STEPS):
        error = beta - A
        pull = K @ error
        if np.abs(pull).max() <= tol:
            return beta, count
        d = newton(K, beta < top, error, pull, step)
        Kd = K @ d
        for t in 0.5 ** np.arange(HALVINGS):  # shorten it until the primal hardly rises at its end
            beta = project(V - t * step * Kd, top)
            if np.vdot(Kd, A + t * d - beta) <= 0.2 * abs(np.vdot(Kd, error)):
                break
        A, V = A + t * d, V - t * step * Kd
    return beta, NEWTON_STEPS


def solve(K: Products, Y: Matrix, C: float, tol: float) -> tuple[Matrix, Vector, float]:
    """β, the offsets b, and the KKT violation that they leave (0 if it is only rounding)."""
    squares = np.vdot(K.data, K.data) if K.factored else K.data.trace()
    stiffness = scale = squares / len(Y) + 1 / C
    top, own, step = C * Y, Y > 0, 10 / scale
    beta, b, gradient, least = np.zeros_like(Y), np.zeros(Y.shape[1]), -Y, 1.0
    best, lowest, noise = (beta, b, 1.0), np.inf, 0.0
    for _ in range(ROUNDS):
        # Samples that are safely beyond their margin sit this round out.
        lead = gradient[own] - np.where(own, -np.inf, gradient).max(axis=1)
        rows = np.flatnonzero(beta.any(axis=1) | (lead < 0.1 + 0.3 * least))
        # b moves by stiffness × the column sums of β, which is to add a constant to K.
        push = gradient - gradient.max(axis=1, keepdims=True) + stiffness * beta.sum(axis=0)
        stiff, V = K.among(rows, plus=stiffness), (beta - step * push)[rows]
        before, beta = beta, beta.copy()
        beta[rows], count = one_round(stiff, top[rows], before[rows], V, step, least / 20 + noise)
        move = stiffness * beta.sum(axis=0)
        b, F = b + move, K @ beta
        gradient = F + b - Y

        gains = gradient.max(axis=1) - np.where(beta < top, gradient, np.inf).min(axis=1)
        worst = max(gains.max(), np.abs(move).max())  # the KKT violation
        noise = np.finfo(float).eps * stiffness * np.abs(beta).sum()
        if worst <= max(tol, 4 * noise):
            return beta, b, 0.0 if worst <= 1e-4 else worst
        primal = np.vdot(beta, F) / 2 + C * (gradient.max(axis=1) - gradient[own]).sum()
        if primal < lowest:
            best, lowest = (beta, b, worst), primal
        least = min(least, worst)

        drift = np.abs(beta - before).max() / step
        if count == NEWTON_STEPS:
            step *= 0.3
        elif drift > worst / (2 if stiffness < 100 * scale else 20):  # the step holds β back
            step *= 5 if count < 15 else 2
        elif np.abs(move).max() == worst:  # the stiffness is what holds b back
            stiffness = min(3 * stiffness, 100 * scale)
    return best
