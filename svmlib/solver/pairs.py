"""SMO steps on working sets, tuned to spend as few numpy calls on each as possible."""

import numpy as np

from ..arrays import Matrix, Vector
from .plan import FEW, Move, WorkingSet

OVERSHOOT = 1.4  # going past each pair's optimum damps SMO's zigzag; below 2, it is still a gain
CUT = 0.3, 0.15  # of the violation, what to leave alone and abreast: later rounds shift it anyway
IDLE = 0.7  # steps abreast end once this share of the problems has nothing left to do
BARRED = np.array([-np.inf, 0], np.float32)  # by whether a variable can rise; quicker than `where`


def pair_steps(part: WorkingSet) -> Move:
    r = part.r
    if part.K.dtype == np.float32:  # b absorbs any constant, and small numbers round less
        r = (r - np.sort(r)[:, r.shape[1] // 2, None]).astype(np.float32)
    tol = np.maximum(CUT[len(r) > FEW] * part.violation, part.aim / 2)
    problems = part.K, r, part.lo, part.hi, tol
    if len(r) > FEW:
        return abreast(*problems)
    return Move(*map(np.array, zip(*map(alone, *problems), strict=True)))


def alone(K: Matrix, r: Vector, lo: Vector, hi: Vector, tol: float) -> Move:
    """A move δ that lowers ½δᵀKδ − rᵀδ under lo ≤ δ ≤ hi and Σδ = 0."""
    half, digits = K.diagonal() / 2, np.finfo(K.dtype)
    flat = 4 * digits.eps * np.abs(half) + 1e4 * digits.tiny  # the least curvature of any pair
    # The residual r − Kδ twice over: for the variables that can rise, and for those that can fall.
    rising, falling = np.where(hi > 0, r, -np.inf), np.where(lo < 0, r, np.inf)
    delta, low, high = [0.0] * len(r), lo.tolist(), hi.tolist()  # lists index faster than arrays
    distances: dict[int, Vector] = {}  # ‖φ(xᵢ) − φ(xⱼ)‖ / √2, for all j
    for steps in range(len(r)):
        i = int(rising.argmax())
        top, row = rising.item(i), K[i]
        if steps % 8 == 0 and not top - falling.item(falling.argmin()) > tol:
            break
        distance = distances.get(i)
        if distance is None:
            distance = distances[i] = np.sqrt(np.maximum(half - row + half[i], flat))
        # The partner whose step gains most. The gain is (slope / 2·distance)².
        j = int(((top - falling) / distance).argmax())
        bottom, room_i, room_j = falling.item(j), high[i] - delta[i], delta[j] - low[j]
        t = min(OVERSHOOT * (top - bottom) / 2 / distance.item(j) ** 2, room_i, room_j)
        if not 0 < t < np.inf:
            break
        falling[i], rising[j] = top, bottom
        change = row - K[j]
        change *= t
        rising -= change
        falling -= change
        delta[i] += t
        delta[j] -= t
        if t == room_i:
            delta[i], rising[i] = high[i], -np.inf
        if t == room_j:
            delta[j], falling[j] = low[j], np.inf
        if room_i == room_j == np.inf and distance[j] ** 2 <= 2 * flat[j]:
            break  # nothing stops this pair, so there may be no optimum at all
    return Move(np.array(delta), steps)


def abreast(K: Matrix, r: Matrix, lo: Matrix, hi: Matrix, tol: Vector) -> Move:
    """The same steps, with a row for each problem. i and j count through all rows, like `take`."""
    count, size = r.shape
    half = K.diagonal(0, 1, 2) * np.float32(0.5 + 1e-6) + np.float32(1e-30)
    curvature = np.abs(half[:, :, None] - K + half[:, None]).reshape(-1, size)  # halved
    first, up, down = np.arange(count) * size, hi.flatten(), -lo.ravel()
    fall, barred = (-lo).astype(K.dtype), BARRED.take(hi > 0)
    r, tol = r * (OVERSHOOT / 2), tol * (OVERSHOOT / 2)  # a step is now slope / curvature
    for steps in range(size):
        i = first + (r + barred).argmax(axis=1)
        slope = np.maximum(r.take(i)[:, None] - r, 0)
        if steps % 8 == 7 and np.mean((slope * (fall > 0)).max(axis=1) <= tol) >= IDLE:
            break
        row = curvature.take(i, axis=0)
        length = slope / row
        j = first + (slope * np.minimum(length, fall)).argmax(axis=1)
        t = np.minimum(length.take(j), np.minimum(up[i], down[j]))
        pair, change = np.concatenate([i, j]), np.concatenate([t, -t])
        up[pair] = room = up[pair] - change
        barred.put(pair, BARRED.take(room > 0))
        down[pair] = room = down[pair] + change
        fall.put(pair, room)
        r += (row - curvature.take(j, axis=0)) * (t * (OVERSHOOT / 2)).astype(K.dtype)[:, None]
    return Move(np.where(up.reshape(r.shape) > 0, lo + down.reshape(r.shape), hi), steps)
