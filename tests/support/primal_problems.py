"""Awkward random data for the linear SVM, and its exact optimum from a QP solver."""

import math

import clarabel
import numpy as np
from scipy import sparse

QUIRKS = {
    "plain": lambda X, rng: X,
    "uncentred": lambda X, rng: X + 10 ** rng.uniform(1, 5) * rng.normal(size=X.shape[1]),
    "badly scaled": lambda X, rng: (X + 3) * 10 ** rng.uniform(-3, 3, X.shape[1]),
    "large": lambda X, rng: X * 300,
    "small": lambda X, rng: X / 100,
    "correlated": lambda X, rng: X + 20 * rng.normal(size=(len(X), 1)),
    "constant columns": lambda X, rng: np.c_[X, np.full(len(X), 7.0), np.zeros(len(X))],
    "repeated columns": lambda X, rng: np.c_[X, X] * 10,
    "whole numbers": lambda X, rng: X.round(),
    "rare features": lambda X, rng: 1.0 * (X > 2),
    "heavy tails": lambda X, rng: X * np.exp(1.5 * rng.normal(size=(len(X), 1))),
}


def labels(m, rng):
    """Both classes, from balanced to one in fifty."""
    y = np.where(rng.random(m) < rng.choice([0.5, 0.5, 0.15, 0.02]), 1.0, -1.0)
    y[:2] = 1, -1
    return y


def soft_problem(quirk, m, d, rng):
    """Two clouds, from one on top of the other to far apart; now and then with duplicates."""
    y = labels(m, rng)
    shift = rng.normal(size=d) / math.sqrt(d) * rng.choice([0, 0.5, 1.5, 3, 6])
    X = QUIRKS[quirk](rng.normal(size=(m, d)) + y[:, None] * shift, rng)
    if rng.random() < 0.25:
        X[m // 2 :], y[m // 2 :] = X[: m - m // 2], y[: m - m // 2]
        y[:2] = 1, -1
    return X, y


def hard_problem(quirk, m, d, rng, gap=0.1):
    """A cloud cut in two, its halves moved apart by `gap` times its root-mean-square radius."""
    X, normal = QUIRKS[quirk](rng.normal(size=(m, d)), rng), rng.normal(size=d + d + 2)
    normal = normal[: X.shape[1]] / np.linalg.norm(normal[: X.shape[1]])
    y = np.empty(m)
    y[np.argsort(X @ normal)] = np.sort(labels(m, rng))
    spread = math.sqrt(X.var(axis=0).sum()) or 1.0
    return X + y[:, None] * normal * gap * spread / 2, y


def optimum(X, y, C):
    """The least value of ½‖w‖² + C Σ ξ, as a QP in (w, b, ξ). With C = ∞ there is no ξ."""
    (m, d), X = X.shape, X - X.mean(axis=0)
    unit = math.sqrt(X.var(axis=0).sum()) or 1.0  # X/unit at C·unit² is the same problem
    margins = sparse.csc_matrix(y[:, None] * np.c_[X / unit, np.ones(m)])
    if math.isinf(C):
        A, q, limits = -margins, np.zeros(d + 1), -np.ones(m)
    else:
        A = -sparse.bmat([[margins, sparse.eye(m)], [None, sparse.eye(m)]], format="csc")
        q, limits = np.r_[np.zeros(d + 1), np.full(m, C * unit**2)], np.r_[-np.ones(m), np.zeros(m)]
    P = sparse.diags(1.0 * (np.arange(len(q)) < d), format="csc")
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.tol_infeas_abs, settings.tol_infeas_rel = False, 1e-30, 1e-30
    cones = [clarabel.NonnegativeConeT(len(limits))]
    solution = clarabel.DefaultSolver(P, q, A, limits, cones, settings).solve()
    assert "Solved" in str(solution.status), solution.status
    return solution.obj_val / unit**2
