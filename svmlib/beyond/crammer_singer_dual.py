"""Solves the Crammer–Singer dual. It has a constraint per sample, so `dual.py` cannot.

With Y[i, c] = 1 where sample i has class c and 0 elsewhere, and β of the same shape:

    minimise ½⟨β, Kβ⟩ − ⟨β, Y⟩   under β ≤ CY, with every row and column of β summing to 0.

Each round adds ‖β − the last round's β‖² / 2·step. That rounds off the hinge's corners, so that
Newton's method works on the primal. The step grows, and the rounds converge to the exact answer.
For the linear kernel, cheaper steps first find roughly which samples matter.
"""

import numpy as np

from ..arrays import Matrix, Vector
from .crammer_singer_newton import Products, newton

ROUNDS, NEWTON_STEPS = 80, 50


class NegativeCurvature(Exception):
    """K has a negative eigenvalue, so the problem is not convex."""


def project(V: Matrix, top: Matrix) -> Matrix:
    """The nearest matrix to V that is at most `top` and whose rows sum to 0."""
    own, k = top > 0, np.arange(1.0, V.shape[1])[:, None]
    lowest = np.tri(len(k)) @ np.sort(np.where(own, np.inf, V), axis=1)[:, :-1].T
    # Subtract the least shift that would do if just the k lowest other classes ended below 0,
    # with the sample's own class either below C or at it.
    shifts = np.minimum((lowest + V[own]) / (k + 1), (lowest + top.max()) / k)
    return np.minimum(V - np.minimum(shifts.min(axis=0), V[own])[:, None], top)


def lead(gradient: Matrix, Y: Matrix) -> Vector:
    """How far each sample is beyond its margin, given the scores less Y."""
    return gradient[Y > 0] - np.where(Y > 0, -np.inf, gradient).max(axis=1)


def rough_start(X: Matrix, Y: Matrix, C: float, rho: float) -> tuple[Matrix, Matrix, Vector]:
    """β, A ≈ β with w = XᵀA, and b, by the alternating direction method of multipliers (ADMM).

    In turn, A minimises the objective near β, with columns that sum to 0, and β obeys the other
    constraints near A. The first is a ridge regression, whose matrix never changes.
    """
    beta, U, rows = np.zeros_like(Y), np.zeros_like(Y), np.arange(len(Y))
    for steps in (20, 40, 10 * Y.shape[1]):
        mean = np.full(len(rows), 1 / len(rows))
        centre = mean @ X[rows]
        Z, top, aim, z, u = X[rows] - centre, C * Y[rows], Y[rows] / rho, beta[rows], U[rows]
        if len(Z) > Z.shape[1]:
            ridge = np.linalg.inv(Z.T @ Z + rho * np.eye(Z.shape[1])) @ Z.T
        else:
            ridge = Z.T @ np.linalg.inv(Z @ Z.T + rho * np.eye(len(Z)))
        for _ in range(steps):
            target = z - u + aim
            w, b = ridge @ target, mean @ target
            a = target - Z @ w - b
            u += 1.8 * a - 0.8 * z  # overshooting A speeds it up
            z = project(u, top)
            u -= z
        A, b = np.zeros_like(Y), rho * (b - centre @ w)
        gradient = rho * (X @ w) + b - Y
        U = -gradient / rho
        A[rows], beta[rows], U[rows] = a, z, u
        ahead = lead(gradient, Y)
        rows = np.flatnonzero(beta.any(axis=1) | (ahead < max(ahead.min(), 0) + 0.5))
    return beta, A, b - b.mean()


def line_search(
    A: Matrix, d: Matrix, V: Matrix, Kd: Matrix, step: float, top: Matrix, downhill: float
) -> tuple[float, Matrix]:
    """A t ≤ 1 at which the primal's slope along A + t·d has almost vanished, and β there."""
    t, low, high, slope_low, slope_high = 1.0, 0.0, 1.0, -downhill, 0.0
    for trial in range(30):
        beta = project(V - t * step * Kd, top)
        slope = float(np.vdot(Kd, A + t * d - beta))
        if abs(slope) <= 0.2 * downhill or (t == 1 and slope < 0) or downhill <= 0 or trial == 29:
            break
        if slope > 0:
            high, slope_high, slope_low = t, slope, slope_low / (2 if trial else 1)
        else:
            low, slope_low, slope_high = t, slope, slope_high / 2
        t = low + (high - low) * slope_low / (slope_low - slope_high)
    return t, beta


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
        if np.vdot(d, Kd) < -1e-9 * K.constant * np.vdot(d, d):
            raise NegativeCurvature
        t, beta = line_search(A, d, V, Kd, step, top, float(np.vdot(Kd, error)))
        A, V = A + t * d, V - t * step * Kd
    return beta, NEWTON_STEPS


def violation(beta: Matrix, top: Matrix, gradient: Matrix) -> float:
    """The most that any sample gains, per unit, by moving β from one class to another."""
    return float((gradient.max(axis=1) - np.where(beta < top, gradient, np.inf).min(axis=1)).max())


def solve(K: Products, Y: Matrix, C: float, tol: float) -> tuple[Matrix, Vector, float]:
    """β, the offsets b, and the KKT violation that they leave (0 if it is only rounding)."""
    scale, own = K.mean_diagonal() + 1 / C, Y > 0
    top, step, stiffness = C * Y, 10 / scale, scale
    beta, A, b = np.zeros_like(Y), np.zeros_like(Y), np.zeros(Y.shape[1])
    if K.linear and len(Y) > 100:
        beta, A, b = rough_start(K.data, Y, C, scale * max(3 / (C * scale) ** 0.5, 0.03))
        step *= 10
    gradient = K @ A + b - Y
    best, lowest, noise = (beta, b, 1.0), np.inf, 0.0
    least = min(1.0, violation(beta, top, gradient) + tol)
    for _ in range(ROUNDS):
        # Samples that are safely beyond their margin sit this round out.
        near = lead(gradient, Y) < 0.1 + 0.3 * least
        rows = np.flatnonzero(A.any(axis=1) | beta.any(axis=1) | near)
        # b moves by stiffness × the column sums of β, which is to add a constant to K.
        push = gradient - gradient.max(axis=1, keepdims=True) + stiffness * A.sum(axis=0)
        stiff, V = K.among(rows).plus(stiffness), (beta - step * push)[rows]
        before, beta = beta, beta.copy()
        beta[rows], count = one_round(stiff, top[rows], A[rows], V, step, least / 20 + noise)
        move = stiffness * beta.sum(axis=0)
        A, b = beta, b + move
        F = K @ beta
        gradient = F + b - Y

        worst = max(violation(beta, top, gradient), np.abs(move).max())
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
