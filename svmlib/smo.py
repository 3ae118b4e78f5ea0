"""Sequential minimal optimisation (SMO), exactly as derived.

It maximises Q(α) = Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ under 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0, two multipliers at a
time. K is the Gram matrix, and y holds −1 and +1. `SVC` uses the tuned solver in dual.py instead.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .arrays import Matrix, Vector


def objective(alpha: Vector, y: Vector, K: Matrix) -> float:
    """The dual objective Q(α)."""
    return float(alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2)


def limits_on_b(alpha: Vector, y: Vector, K: Matrix, C: float) -> tuple[Vector, Vector]:
    """What each sample's KKT condition asks of b: floor[i] ≤ b ≤ ceiling[i]."""
    # The b that would put sample i exactly on its margin: yᵢ − Σⱼ αⱼyⱼKᵢⱼ
    on_margin = y - K @ (alpha * y)
    can_rise = np.where(y > 0, alpha < C, alpha > 0)  # αᵢyᵢ has room to rise
    can_fall = np.where(y > 0, alpha > 0, alpha < C)
    return np.where(can_rise, on_margin, -np.inf), np.where(can_fall, on_margin, np.inf)


def choose_pair(alpha: Vector, y: Vector, K: Matrix, C: float) -> tuple[int, int, float]:
    """The two samples that disagree most about b, and by how much: the KKT violation."""
    floor, ceiling = limits_on_b(alpha, y, K, C)
    i, j = int(floor.argmax()), int(ceiling.argmin())
    return i, j, float(floor[i] - ceiling[j])


def pair_step(alpha: Vector, y: Vector, K: Matrix, C: float, i: int, j: int) -> Vector:
    """The best α that differs from `alpha` only at i and j."""
    # Moving αᵢ by +yᵢt and αⱼ by −yⱼt keeps Σαy = 0, and adds slope·t − ½·curvature·t² to Q.
    slope = (y[i] - y[j]) - (K[i] - K[j]) @ (alpha * y)
    curvature = K[i, i] + K[j, j] - 2 * K[i, j]
    t = slope / curvature if curvature > 0 else np.copysign(np.inf, slope)
    # Clip t, so that both multipliers stay in the box [0, C].
    for k, sign in (i, y[i]), (j, -y[j]):
        t = sign * np.clip(sign * t, -alpha[k], C - alpha[k])
    new = np.array(alpha, dtype=float)
    new[i] += y[i] * t
    new[j] -= y[j] * t
    return np.where(new > C * (1 - 1e-15), C, new)  # α + (C − α) can miss C by a rounding error


def intercept(alpha: Vector, y: Vector, K: Matrix, C: float) -> float:
    """b, midway between its limits. A free support vector (0 < α < C) makes the two meet."""
    floor, ceiling = limits_on_b(alpha, y, K, C)
    return float(floor.max() + ceiling.min()) / 2


class State(NamedTuple):
    alpha: Vector
    b: float
    pair: tuple[int, int] | None  # the multipliers that just moved; None at the start
    violation: float


def smo(
    K: Matrix, y: Vector, C: float, tol: float = 1e-6, max_steps: int = 100_000
) -> Iterator[State]:
    """The state at α = 0 and after each step, until violation ≤ tol or the steps run out."""
    alpha, pair = np.zeros(len(y)), None
    for _ in range(max_steps + 1):
        i, j, violation = choose_pair(alpha, y, K, C)
        yield State(alpha, intercept(alpha, y, K, C), pair, max(violation, 0.0))
        if violation <= tol:
            return
        alpha, pair = pair_step(alpha, y, K, C, i, j), (i, j)
