"""SMO steps on a working set, tuned to spend as few numpy calls on each as possible."""

import numpy as np

from ..arrays import Matrix, Vector

OVERSHOOT = 1.4  # going past each pair's optimum damps SMO's zigzag; below 2, it is still a gain


def pair_steps(
    K: Matrix, r: Vector, lo: Vector, hi: Vector, tol: float, limit: int
) -> tuple[Vector, int]:
    """A move δ that lowers ½δᵀKδ − rᵀδ under lo ≤ δ ≤ hi and Σδ = 0, and the steps it took."""
    half = K.diagonal() / 2
    flat = 1e-15 * np.abs(half) + 1e-305  # the least curvature that a pair is taken to have
    # The residual r − Kδ twice over: for the variables that can rise, and for those that can fall.
    rising, falling = np.where(hi > 0, r, -np.inf), np.where(lo < 0, r, np.inf)
    delta, low, high = [0.0] * len(r), lo.tolist(), hi.tolist()  # lists index faster than arrays
    distances: dict[int, Vector] = {}  # ‖φ(xᵢ) − φ(xⱼ)‖ / √2, for all j
    steps = 0
    while steps < limit:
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
        steps += 1
        if room_i == room_j == np.inf and distance[j] ** 2 <= 2 * flat[j]:
            break  # nothing stops this pair, so there may be no optimum at all
    return np.array(delta), steps
