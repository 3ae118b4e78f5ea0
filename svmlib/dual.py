"""The one tuned solver: minimise ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total.

Classification (β = yα), regression and novelty detection are all this problem. In solver/,
descent.py finds β by SMO and Newton steps, gram.py supplies the parts of K that it asks for, and
certificate.py judges the result. A solve ends within its tolerance, or it says why not.
"""

import warnings
from dataclasses import dataclass

import numpy as np

from .arrays import Vector
from .errors import ConvergenceWarning
from .solver.box import feasible, without_dust
from .solver.certificate import duality_gap, intercept, shortfall, typical
from .solver.descent import Descent
from .solver.gram import Gram

LARGEST = 1e13  # with C·Kᵢᵢ beyond this, float64 keeps too few digits of f to steer by


@dataclass(frozen=True)
class Solution:
    beta: Vector
    b: float  # (Kβ)ᵢ + b = pᵢ wherever βᵢ is strictly between its bounds
    gap: float  # the relative duality gap; NaN if K is indefinite, since then it proves nothing
    steps: int
    objective: float  # Q = pᵀβ − ½βᵀKβ
    w: Vector  # Σ βᵢ φ(xᵢ), as `K.w` writes it


@np.errstate(all="ignore")  # infinite bounds are meant, and the result is checked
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
    # A C too large to follow is lowered. That only matters if some β then reaches its bound.
    scale, C = np.ptp(p) / 2, typical(np.maximum(hi, -lo))
    limit = LARGEST * scale / np.square(typical(K.lengths))
    lowered = limit / 100 if total == 0 and 0 < limit < C < np.inf else None
    low, high = (lo / C * lowered, hi / C * lowered) if lowered else (lo, hi)
    start = np.zeros(len(p)) if start is None or lowered else start

    state = Descent(K, p, low, high, feasible(start, low, high, total))
    state.run(tol)
    f, noise = state.f, state.noise
    beta = without_dust(state.beta, low, high, total, state.lengths, tol * min(np.ptp(f), 1))
    b = intercept(p, f, beta, low, high, noise)

    cut_short = lowered and ((beta != 0) & ((beta == low) | (beta == high))).any()
    if lowered and cut_short and K.cancels(beta, state.w):  # a larger C only stretches β: w stays
        beta = np.where(beta == high, hi, np.where(beta == low, lo, beta / lowered * C))
        cut_short = False
    gap = np.nan if K.is_indefinite(beta) else duality_gap(p, f, b, beta, lo, hi)
    # Rounding matters only for the samples that it could carry across their margin.
    rounding = noise[(np.abs(p - f - b) <= tol + 4 * noise) & (lo < hi)].max(initial=0)
    blurred = scale > 0 and rounding > max(1e-4 * scale, tol)
    if blurred or cut_short or not state.violation <= tol:
        warnings.warn(shortfall(gap, state.violation, tol), ConvergenceWarning, stacklevel=2)
    return Solution(beta, b, gap, state.steps, float(beta @ (p - f / 2)), state.w)
