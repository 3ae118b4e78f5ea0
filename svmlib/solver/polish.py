"""Solves for the variables that are free or want to be, holding the rest; many problems abreast.

Near the optimum that finishes a problem. With a narrow kernel, whose K is close to the identity, it
does the work of thousands of pair steps. Elsewhere it may get nowhere, and then changes nothing.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Matrix, Vector
from .box import limits_on_b
from .plan import Move, WorkingSet

CLOSE = 0.3  # below this violation, the free variables are mostly the right ones
ROUGH, FINE = 0.2, 1e-3  # of the violation, what to leave before that; and what float32 can reach
TURNS, MISSES = 8, 2  # guesses at which variables are free: in all, and in a row that are no better
STEPS, MORE_STEPS = 10, 4  # for the first guess, and added for each later one
DIRECT = 130  # free variables: up to here, elimination is quicker than conjugate gradients
CUT = 3e-3  # the factor on the squared residual after which a new guess is worth more


def polish(part: WorkingSet, start: Move) -> Move:
    """Improves on a move, for the problems on which that looks promising."""
    best, close = start.delta, part.violation < CLOSE
    few = np.count_nonzero((part.lo < best) & (best < part.hi), axis=1) <= DIRECT
    promising = (close & (few | part.easy)) | (part.steps == "polish")
    if part.K.dtype != np.float32 or not len(who := np.flatnonzero(promising)):
        return start
    enough = np.maximum(np.where(close, FINE, ROUGH) * part.violation, part.aim / 3)[who]
    K = part.K if len(who) == len(best) else part.K[who]
    r, lo, hi, delta = part.r[who], part.lo[who], part.hi[who], best[who]
    r = r - r.mean(axis=1, keepdims=True)  # b absorbs any constant, and small numbers round less
    slope = r - times(K, delta)
    record, misses = np.vecdot(delta, r + slope), np.zeros(len(who))  # twice the gain
    for turn in range(TURNS):
        free = (lo < delta) & (delta < hi)
        pull = slope - (np.vecdot(slope, free) / np.maximum(free.sum(axis=1), 1))[:, None]
        free |= np.where(pull > 0, delta < hi, delta > lo) & (misses == 0)[:, None]
        if free.sum(axis=1).max() <= DIRECT:
            step = by_elimination(K, free, pull)
        else:
            step = by_gradients(K, free, pull, STEPS + MORE_STEPS * turn, enough)
        delta, balanced = inside(delta + step, lo, hi)
        slope = r - times(K, delta)
        gain = np.vecdot(delta, r + slope)
        better = balanced & (gain >= record)
        record, misses = np.where(better, gain, record), np.where(better, 0, misses + 1)
        floor, ceiling = limits_on_b(slope, delta, lo, hi)
        best[who[better]] = delta[better]
        solved = better & (floor.max(axis=1) - ceiling.min(axis=1) <= enough)
        if (solved | (misses >= MISSES)).all():
            break
    return start


def by_elimination(K: Matrix, free: np.ndarray, r: Matrix) -> Matrix:
    """The x that minimises ½xᵀKx − rᵀx, with Σx = 0 and x = 0 where not free."""
    F = np.argsort(~free, axis=1, kind="stable")[:, : free.sum(axis=1).max()]
    at, x = F + np.arange(0, r.size, r.shape[1])[:, None], np.zeros(r.shape)
    system = K.take(at[:, :, None] * r.shape[1] + F[:, None], mode="clip").astype(float)
    diagonal = np.einsum("bii->bi", system)
    diagonal += np.where(free.take(at), 1e-6 * abs(diagonal) + 1e-30, 1e30)  # the rest stay at 0
    u, v = np.linalg.solve(system.mT, np.stack([r.take(at), np.ones(F.shape)], axis=-1)).T
    x.put(at, (u - v * u.sum(axis=0) / v.sum(axis=0)).T)
    return x * free


def by_gradients(K: Matrix, free: np.ndarray, r: Matrix, steps: int, tol: Vector) -> Matrix:
    """Roughly the same x, from products with K alone."""
    mask = free.astype(K.dtype)
    share = mask / np.maximum(mask.sum(axis=1, keepdims=True), 1)

    def allowed(v: Matrix) -> Matrix:
        return (v - np.vecdot(v, share)[:, None]) * mask

    r = allowed(r).astype(K.dtype)
    enough = np.maximum(CUT * np.vecdot(r, r), tol**2 / 9)
    return conjugate_gradients(lambda v: allowed(times(K, v)), r, steps, enough)


def conjugate_gradients(
    A: Callable[[Matrix], Matrix], r: Matrix, steps: int, enough: Any
) -> Matrix:
    """Row by row, an x with A(x) ≈ r. It ends once ‖r − A(x)‖² is small `enough` in most rows."""
    x, direction, size = np.zeros_like(r), r, np.vecdot(r, r)
    for _ in range(steps):
        if 3 * np.count_nonzero(size > enough) < len(size):
            break
        image = A(direction)
        t = (size / (np.vecdot(direction, image) + np.finfo(r.dtype).tiny))[:, None]
        x, r = x + t * direction, r - t * image
        size, before = np.vecdot(r, r), size + np.finfo(r.dtype).tiny
        direction = r + (size / before)[:, None] * direction
    return x


def times(K: Matrix, v: Matrix) -> Matrix:
    return (v.astype(K.dtype, copy=False)[:, None] @ K)[:, 0]


def inside(delta: Matrix, lo: Matrix, hi: Matrix) -> tuple[Matrix, np.ndarray]:
    """δ clipped, with its free entries shifted so that Σδ = 0; and where they had the room."""
    delta = delta.clip(lo, hi)
    missing = -delta.sum(axis=1, keepdims=True)
    room = np.minimum(np.where(missing > 0, hi - delta, delta - lo), abs(missing))
    room *= (lo < delta) & (delta < hi)
    total = room.sum(axis=1, keepdims=True)
    return delta + missing / (total + 1e-300) * room, (total >= abs(missing))[:, 0]
