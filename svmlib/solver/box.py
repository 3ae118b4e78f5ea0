"""Staying inside the dual's constraints, lo ≤ β ≤ hi and Σβ = total, to the last digit."""

import numpy as np

from ..arrays import Matrix, Vector

EPS = float(np.finfo(float).eps)


def typical(values: Vector) -> float:
    """The median of the positive values, or 0 if there are none."""
    values = np.sort(values[values > 0])
    return float(values[len(values) // 2]) if len(values) else 0.0


def limits_on_b(r: Vector, beta: Vector, lo: Vector, hi: Vector) -> tuple[Vector, Vector]:
    """What each variable's KKT condition asks of b: floor[i] ≤ b ≤ ceiling[i]. r is p − Kβ."""
    return np.where(beta < hi, r, -np.inf), np.where(beta > lo, r, np.inf)


def moved(beta: Vector, move: Vector, lo: Vector, hi: Vector) -> Vector:
    """β + move. A move of exactly the distance to a bound lands exactly on it."""
    new = (beta + move).clip(lo, hi)
    to_hi, to_lo = (move > 0) & (move >= hi - beta), (move < 0) & (move <= lo - beta)
    return np.where(to_hi, hi, np.where(to_lo, lo, new))


def feasible(start: Matrix, lo: Matrix, hi: Matrix, total: Vector) -> Matrix:
    """Each row clipped to its bounds. Its first variables with room then make up its total."""
    beta = np.clip(start, lo, hi)
    missing = total - beta.sum(axis=1)
    for k in np.flatnonzero(abs(missing) > 16 * EPS * np.abs(beta).sum(axis=1)):
        room = np.minimum(hi[k] - beta[k] if missing[k] > 0 else beta[k] - lo[k], abs(missing[k]))
        move = np.sign(missing[k]) * np.clip(abs(missing[k]) - (room.cumsum() - room), 0, room)
        beta[k] = moved(beta[k], move, lo[k], hi[k])
    return beta


def without_dust(
    beta: Matrix, lo: Matrix, hi: Matrix, total: Vector, lengths: Matrix, tol: Vector
) -> Matrix:
    """β, with whatever is a mere speck away from a bound put on it, if f would not notice."""
    nearest, longest = np.where(hi - beta < beta - lo, hi, lo), lengths.max(axis=1)
    unseen = np.minimum(tol / 100 / longest**2, 1e-9 * np.abs(beta).max(axis=1))
    dust = np.abs(beta - nearest) <= np.fmax(8 * EPS * np.abs(beta), unseen[:, None])
    clean = np.where(dust, nearest, beta)
    # The free variable with the least effect on f keeps the total right.
    at = np.arange(len(beta)), np.where(dust, np.inf, lengths).argmin(axis=1)
    missing = total - clean.sum(axis=1)
    harmless = ~dust[at] & (abs(missing) * lengths[at] * longest <= tol / 10)
    clean[at] = (clean[at] + missing * harmless).clip(lo[at], hi[at])
    return clean
