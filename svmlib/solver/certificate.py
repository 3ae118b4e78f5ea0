"""How good is a β? Its b, its duality gap, and what to say when there is no good answer.

Throughout, f = Kβ and r = p − f, with a row for each problem.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Matrix, Vector
from ..base import warn
from .box import EPS, limits_on_b, without_dust
from .descent import Descent
from .problem import Solution

VISIBLE = 1e-4  # rounding of this share of p's size is worth a warning


def certify(state: Descent) -> Iterator[Solution]:
    p, f, tol, noise = state.p, state.f, state.tol, state.noise(slice(None))
    unseen = tol * np.minimum(np.ptp(f, axis=1), 1)
    beta = without_dust(state.beta, state.lo, state.hi, state.total, state.lengths, unseen)
    b = intercept(p, f, beta, state.lo, state.hi, noise)
    lo, hi, cut_short = state.lo.copy(), state.hi.copy(), np.zeros(len(p), bool)
    for k in np.flatnonzero(state.lowered).tolist():  # back to the C that was asked for
        problem, own = state.problems[k], (k, slice(len(state.problems[k].p)))
        at_lo, at_hi = beta[own] == lo[own], beta[own] == hi[own]
        lo[own], hi[own], cut_short[k] = problem.lo, problem.hi, beta[own][at_lo | at_hi].any()
        if cut_short[k] and state.parts[k].cancels(beta[own], state.w[k]):  # β stretches, w stays
            stretched = beta[own] / state.lowered[k] * state.C[k]
            beta[own] = np.select([at_lo, at_hi], [lo[own], hi[own]], stretched)
            cut_short[k] = False
    Q = np.vecdot(beta, p - f / 2)
    gap = duality_gap(p, f + b[:, None], b, beta, lo, hi, Q)
    if state.K.is_indefinite(state.problems[0].rows[beta[0].nonzero()]):
        gap[:] = np.nan
    # Rounding matters only for the samples that it could carry across their margin.
    near = (np.abs(p - f - b[:, None]) <= tol[:, None] + 4 * noise) & (lo < hi)
    scale = np.ptp(p, axis=1) / 2
    blurred = (scale > 0) & ((noise * near).max(axis=1) > np.maximum(VISIBLE * scale, tol))
    for k in np.flatnonzero(blurred | cut_short | ~(state.violation <= tol)).tolist():
        warn(shortfall(gap[k], state.violation[k], tol[k]))
    for k, (part, w) in enumerate(zip(state.parts, state.w, strict=True)):
        offset, weights = (0, None) if part.origin is None else (w @ part.origin, w)
        found, steps = beta[k, : len(part.lengths)].copy(), int(state.steps[k])
        yield Solution(found, float(b[k] - offset), float(gap[k]), steps, float(Q[k]), weights)


def intercept(p: Matrix, f: Matrix, beta: Matrix, lo: Matrix, hi: Matrix, noise: Matrix) -> Vector:
    """b from the free variables or, if there are none, the middle of its KKT interval."""
    doubt = np.where((lo < beta) & (beta < hi), noise + 1e-300, np.inf)
    trust = doubt.min(axis=1, keepdims=True) / doubt
    b = np.vecdot(p - f, trust) / trust.sum(axis=1)
    for k in np.flatnonzero(np.isnan(b)):
        # p and f are kept apart to the last, since a tiny f would be lost in p − f.
        floor, ceiling = limits_on_b(p[k] - f[k], beta[k], lo[k], hi[k])
        ends = [np.where(floor == floor.max(), f[k], np.inf).argmin()] * any(floor > -np.inf)
        ends += [np.where(ceiling == ceiling.min(), f[k], -np.inf).argmax()] * any(ceiling < np.inf)
        b[k] = p[k, ends].mean() - f[k, ends].mean() if ends else 0.0
    return b


def duality_gap(
    p: Matrix, output: Matrix, b: Vector, beta: Matrix, lo: Matrix, hi: Matrix, Q: Vector
) -> Vector:
    """(P − Q) / max(|P|, |Q|), where P is the primal objective. The optimum lies between them."""
    half_norm, pull = np.vecdot(beta, p) - Q, b * beta.sum(axis=1)

    def primal(c: Vector) -> Vector:
        """P at (cw, cb)."""
        miss = p - c[:, None] * output
        loss = np.vecdot(miss, np.where(miss > 0, hi, np.where(miss < 0, lo, 0)))
        return c * c * half_norm + c * pull + loss

    # A large C magnifies the slightest miss. If the classes are separated, stretch w to mend it.
    margin = np.where(lo < hi, output / p, np.inf).min(axis=1)
    stretch = np.where((margin > 0) & (margin < np.inf), (1 + 4 * EPS) / margin, 1)
    P = np.minimum(primal(np.ones(len(p))), primal(stretch))
    return np.where(np.isinf(P), 1, (P - Q).clip(0) / np.maximum(abs(P), abs(Q)).clip(1e-300))


def shortfall(gap: float, violation: float, tol: float) -> str:
    """Why a fit is not to be trusted: a KKT violation is left, or else rounding hides it."""
    problem = "This fit is only approximate: float64 has too few digits for it"
    if not violation <= tol:
        problem = f"The solver stopped with a KKT violation of {violation:.2g}, which is above tol"
    if np.isnan(gap):
        return f"{problem}. The kernel is not positive semidefinite here. Lower C, or use another."
    return (
        f"{problem} (relative duality gap {gap:.2g}). The likely cause is that C times the "
        "kernel's values is huge. Lower C, or standardise the features."
    )
