"""The one tuned solver: minimise ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total."""

from dataclasses import dataclass

import numpy as np

from .arrays import Vector
from .errors import NotSeparableError
from .gram import Gram


@dataclass(frozen=True)
class Solution:
    beta: Vector
    b: float  # (Kβ)ᵢ + b = pᵢ wherever βᵢ is strictly between its bounds
    gap: float  # the relative duality gap
    steps: int
    objective: float  # Q = pᵀβ − ½βᵀKβ


def solve(
    K: Gram,
    p: Vector,
    lo: Vector,
    hi: Vector,
    total: float = 0.0,
    *,
    tol: float = 1e-6,
    start: Vector | None = None,
) -> Solution:
    """Solve to a largest KKT violation of `tol`, from any `start` (it is made feasible first)."""
    beta = np.clip(np.zeros(len(p)) if start is None else start, lo, hi)
    missing = total - beta.sum()
    room = np.minimum(hi - beta if missing > 0 else beta - lo, abs(missing))
    beta += np.sign(missing) * np.clip(abs(missing) - (room.cumsum() - room), 0, room)
    A, r = K.block(np.arange(len(p))), p - K.times(beta)
    diagonal, steps = A.diagonal(), 0
    while True:
        up, down = np.where(beta < hi, r, -np.inf), np.where(beta > lo, r, np.inf)
        i = up.argmax()
        if up[i] - down.min() <= tol or steps > 50_000:
            break
        curvature = np.maximum(diagonal[i] + diagonal - 2 * A[i], 1e-12)
        j = (np.maximum(r[i] - down, 0) ** 2 / curvature).argmax()
        t = min((r[i] - r[j]) / curvature[j], hi[i] - beta[i], beta[j] - lo[j])
        beta[i] = hi[i] if t == hi[i] - beta[i] else beta[i] + t
        beta[j] = lo[j] if t == beta[j] - lo[j] else beta[j] - t
        r -= t * (A[i] - A[j])
        steps += 1
    if steps > 50_000 and np.isinf(hi).any():
        raise NotSeparableError("These classes overlap, so no hard margin exists.")
    b = (up.max() + down.min()) / 2
    Q = beta @ (p + r) / 2
    bound = np.where(r > b, hi, lo)
    gap = (r - b) @ np.where(np.isfinite(bound), bound - beta, 0)
    return Solution(beta, float(b), float(gap / max(abs(Q), 1e-300)), steps, float(Q))
