"""Staying inside the dual's constraints, lo ≤ β ≤ hi and Σβ = total, to the last digit."""

import numpy as np

from ..arrays import Vector

EPS = float(np.finfo(float).eps)


def limits_on_b(r: Vector, beta: Vector, lo: Vector, hi: Vector) -> tuple[Vector, Vector]:
    """What each variable's KKT condition asks of b: floor[i] ≤ b ≤ ceiling[i]. r is p − Kβ."""
    return np.where(beta < hi, r, -np.inf), np.where(beta > lo, r, np.inf)


def moved(beta: Vector, move: Vector, lo: Vector, hi: Vector) -> Vector:
    """β + move. A move of exactly the distance to a bound lands exactly on it."""
    new = (beta + move).clip(lo, hi)
    to_hi, to_lo = (move > 0) & (move >= hi - beta), (move < 0) & (move <= lo - beta)
    return np.where(to_hi, hi, np.where(to_lo, lo, new))


def feasible(start: Vector, lo: Vector, hi: Vector, total: float) -> Vector:
    """`start`, clipped to its bounds. The first variables with room then make up the total."""
    beta = np.clip(start, lo, hi)
    missing = total - beta.sum()
    if abs(missing) <= 16 * EPS * np.abs(beta).sum():
        return beta
    room = np.minimum(hi - beta if missing > 0 else beta - lo, abs(missing))
    move = np.sign(missing) * np.clip(abs(missing) - (room.cumsum() - room), 0, room)
    return moved(beta, move, lo, hi)


def without_dust(
    beta: Vector, lo: Vector, hi: Vector, total: float, lengths: Vector, tol: float
) -> Vector:
    """β, with whatever is a mere speck away from a bound put on it, if f would not notice."""
    nearest = np.where(hi - beta < beta - lo, hi, lo)
    speck = np.abs(beta - nearest)
    unseen = speck * lengths.max() ** 2 <= tol / 100
    dust = (speck <= 8 * EPS * np.abs(beta)) | unseen & (speck <= 1e-9 * np.abs(beta).max())
    clean = np.where(dust, nearest, beta)
    if not dust.all():  # the free variable with the least effect on f keeps the total right
        i = np.where(dust, np.inf, lengths).argmin()
        missing = total - clean.sum()
        if abs(missing) * lengths[i] * lengths.max() <= tol / 10:
            clean[i] = min(max(clean[i] + missing, lo[i]), hi[i])
    return clean
