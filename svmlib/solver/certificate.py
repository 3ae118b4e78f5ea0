"""How good is a β? Its b, its duality gap, and what to say when there is no good answer.

Throughout, f = Kβ and r = p − f. rᵢ is the b that would put sample i exactly on its margin.
"""

import numpy as np

from ..arrays import Vector
from .box import EPS, limits_on_b


def typical(values: Vector) -> float:
    """The median of the positive values, or 0 if there are none."""
    values = np.sort(values[values > 0])
    return float(values[len(values) // 2]) if len(values) else 0.0


def intercept(p: Vector, f: Vector, beta: Vector, lo: Vector, hi: Vector, noise: Vector) -> float:
    """b from the free variables or, if there are none, the middle of its KKT interval."""
    free = (lo < beta) & (beta < hi)
    if free.any():
        trust = (noise[free].min() + 1e-300) / (noise[free] + 1e-300)
        return float((p - f)[free] @ trust / trust.sum())
    # p and f are kept apart to the last, since a tiny f would be lost in p − f.
    floor, ceiling = limits_on_b(p - f, beta, lo, hi)
    ends = [np.where(floor == floor.max(), f, np.inf).argmin()] if (beta < hi).any() else []
    ends += [np.where(ceiling == ceiling.min(), f, -np.inf).argmax()] if (beta > lo).any() else []
    return float(p[ends].mean() - f[ends].mean()) if ends else 0.0


def duality_gap(p: Vector, f: Vector, b: float, beta: Vector, lo: Vector, hi: Vector) -> float:
    """(P − Q) / max(|P|, |Q|), where P is the primal objective. The optimum lies between them."""
    Q = float(beta @ (p - f / 2))

    def primal(c: float) -> float:
        """P at (cw, cb)."""
        miss = p - c * (f + b)
        loss = miss @ np.where(miss > 0, hi, np.where(miss < 0, lo, 0))
        return float(c * c * (beta @ f) / 2 + c * b * beta.sum() + loss)

    P, used = primal(1.0), lo < hi
    # A large C magnifies the slightest miss. If the classes are separated, stretch w to mend it.
    margin = ((f + b)[used] / p[used]).min(initial=np.inf)
    if 0 < margin < np.inf:
        P = min(P, primal((1 + 4 * EPS) / margin))
    return 1.0 if np.inf == P else float(max(P - Q, 0) / max(abs(P), abs(Q), 1e-300))


def is_unbounded(p: Vector, f: Vector, beta: Vector, lengths: Vector) -> bool:
    """Does Q grow without end along β? For a classifier: do the hulls of the two classes meet?"""
    # ‖w‖ / Σα bounds the distance between the hulls, and rounding blurs ‖w‖² = βᵀKβ by this much.
    blur = (EPS**0.5 * np.abs(beta) @ np.maximum(lengths, EPS * lengths.max())) ** 2
    return bool(p @ beta > 0 and not beta @ f > blur)


def overlap(indefinite: bool) -> str:
    """Why a hard margin failed."""
    why = (
        "this kernel is not positive semidefinite"
        if indefinite
        else "or none that float64 can find"
    )
    return f"These classes overlap, so no hard margin exists ({why}). Use a finite C."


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
