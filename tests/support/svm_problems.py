"""Small classification problems, and ways to judge an SVC that do not rely on its solver."""

import clarabel
import numpy as np
from scipy import sparse


def blobs(m=60, d=2, apart=1.0, seed=0):
    """Two Gaussian clouds, `apart` to either side of the origin, with labels ±1."""
    y = np.where(np.arange(m) % 2, 1.0, -1.0)
    X = np.random.default_rng(seed).normal(size=(m, d))
    X[:, 0] += apart * y
    return X, y


def kkt_violation(svm, X, y, C):
    """How far any sample is from what its α demands of its margin, α being feasible."""
    alpha, margin = svm.alpha_, y * svm.decision_function(X)
    assert (alpha >= 0).all() and (alpha <= C).all()
    assert abs(alpha @ y) <= 1e-9 * alpha.sum()
    return max((1 - margin)[alpha < C].max(initial=0), (margin - 1)[alpha > 0].max(initial=0))


def qp_optimum(K, p, lo, hi, total=0.0):
    """The β that minimises ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total, by an interior point."""
    n, settings = len(p), clarabel.DefaultSettings()
    settings.verbose, settings.tol_gap_abs, settings.tol_gap_rel = False, 1e-11, 1e-11
    A = sparse.csc_matrix(np.vstack([np.ones(n), np.eye(n), -np.eye(n)]))
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(2 * n)]
    P, bounds = sparse.csc_matrix(np.triu(K)), np.r_[total, hi, -lo]
    return np.array(clarabel.DefaultSolver(P, -p, A, bounds, cones, settings).solve().x)
