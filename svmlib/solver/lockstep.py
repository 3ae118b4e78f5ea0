"""A head start for many small problems on one matrix: their SMO steps, taken side by side.

On a few hundred samples a numpy call costs more than its arithmetic, so here each call serves
every problem. Nothing is decided here: `dual.solve` checks each β, and finishes it if need be.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Indices, Matrix, Vector
from .box import moved
from .gram import Part
from .pairs import OVERSHOOT

FEWEST, LARGEST = 6, 1200  # with fewer problems, or more samples in each, it does not pay
VARIABLES = 2**15  # stepped at once: few enough to stay in the processor's cache
MILD = 1e6  # with C·Kᵢᵢ beyond this, SMO steps are of no use


class Task(NamedTuple):
    """The arguments of one `dual.solve`, with a start that is feasible."""

    K: Part
    p: Vector
    lo: Vector
    hi: Vector
    start: Vector


def head_starts(tasks: Sequence[Task], tol: float) -> list[Vector]:
    """For each task a better start, which is often within `tol` already."""
    starts = [task.start for task in tasks]
    sizes = np.array([task.K.m for task in tasks])
    mild = np.array([((hi - lo) * K.lengths**2).max() <= MILD for K, _, lo, hi, _ in tasks], bool)
    chosen = np.flatnonzero(mild & (sizes <= LARGEST))
    if len(chosen) < FEWEST:
        return starts
    groups = max(min(sizes[chosen].sum() // VARIABLES, len(chosen) // (3 * FEWEST)), 1)
    for group in np.array_split(chosen[sizes[chosen].argsort(kind="stable")], groups):
        # Shorter problems are padded with variables that have no room to move.
        rows, columns = np.zeros((2, len(group), sizes[group[-1]]), dtype=np.intp)
        r, down, up = np.zeros((3, *rows.shape))
        for i, k in enumerate(group):
            (K, p, lo, hi, beta), own = tasks[k], (i, slice(sizes[k]))
            rows[own], columns[own] = K.rows, K.columns
            r[own], down[own], up[own] = p - K.w(beta), lo - beta, hi - beta
        moves = side_by_side(K.matrix, rows * K.matrix.shape[1], columns, r, down, up, tol)
        for k, move in zip(group, moves, strict=True):
            starts[k] = moved(starts[k], move[: sizes[k]], tasks[k].lo, tasks[k].hi)
    return starts


@np.errstate(all="ignore")
def side_by_side(
    K: Matrix, rows: Indices, columns: Indices, r: Matrix, lo: Matrix, hi: Matrix, tol: float
) -> Matrix:
    """`pairs.pair_steps`, with a row for each problem. Its Kᵢⱼ is K.flat[rows[i] + columns[j]]."""
    moves, todo, n = np.zeros(r.shape), np.arange(len(r)), r.shape[1]
    rising, falling = np.where(hi > 0, r, -np.inf), np.where(lo < 0, r, np.inf)
    delta, half = moves.copy(), K.take(rows + columns) * (0.5 + 1e-9) + 1e-300
    enough = tol * np.minimum(((hi - lo) * half).max(axis=1), 0.9)  # a tiny C makes f tiny too
    first = np.arange(len(r)) * n  # where each row begins, as `take` and `put` count
    for _ in range(250 + n // 2):  # beyond this, Newton steps are the quicker way
        i = first + rising.argmax(axis=1)
        top = rising.take(i)
        gain = top[:, None] - falling
        going = gain.max(axis=1) > enough
        if np.count_nonzero(going) < max(0.8 * len(todo), FEWEST):  # drop those that are done
            moves[todo] = delta
            todo, rows, columns, lo, hi, rising, falling, delta, half, enough = (
                a[going]
                for a in (todo, rows, columns, lo, hi, rising, falling, delta, half, enough)
            )
            first = first[: len(todo)]
            if len(todo) < FEWEST:
                break
            continue
        change = K.take(rows.take(i)[:, None] + columns, mode="clip")
        curvature = half - change
        curvature += half.take(i)[:, None]
        gain *= np.abs(gain)
        gain /= curvature
        j = first + gain.argmax(axis=1)
        bottom, high, low, at_i, at_j = falling.take(j), hi.take(i), lo.take(j), *delta.take([i, j])
        t = OVERSHOOT / 2 * (top - bottom) / curvature.take(j)
        steps = going & (t > 0) & (top > bottom)
        t = np.where(steps, np.minimum(t, np.minimum(high - at_i, at_j - low)), 0)
        change -= K.take(rows.take(j)[:, None] + columns, mode="clip")
        change *= t[:, None]
        falling.put(i[steps], top[steps])
        rising.put(j[steps], bottom[steps])
        rising -= change
        falling -= change
        full, empty = t == high - at_i, t == at_j - low
        delta.put(i, np.where(full, high, at_i + t))
        delta.put(j, np.where(empty, low, at_j - t))
        rising.put(i[full], -np.inf)
        falling.put(j[empty], np.inf)
    moves[todo] = delta
    return moves
