"""The one tuned solver: minimise ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total.

Classification (β = yα), regression and novelty detection are all this problem. Each round picks a
working set of variables and improves them together. SMO steps (pairs.py) are cheap and go first.
Once they have cost as much as Newton steps (newton.py) would, those get a round.
"""

import warnings
from dataclasses import dataclass

import numpy as np

from .arrays import Indices, Vector
from .box import EPS, feasible, limits_on_b, moved, without_dust
from .certificate import duality_gap, intercept, is_unbounded, overlap, shortfall, typical
from .errors import ConvergenceWarning, NotSeparableError
from .gram import Gram
from .newton import newton_steps
from .pairs import pair_steps

NEWCOMERS = 300  # variables in a working set, besides the free ones
FREE_IN_SMO, FREE_IN_NEWTON = 700, 3000  # the most free variables in a working set
LARGEST = 1e13  # with βᵢKᵢᵢ beyond this, float64 keeps too few digits of f to steer by
INNER, NIN, LIM, RC, MV, PRICE, POW = 0.15, 0.01, 1.5, 50, 0.5, 1, 3


@dataclass(frozen=True)
class Solution:
    beta: Vector
    b: float  # (Kβ)ᵢ + b = pᵢ wherever βᵢ is strictly between its bounds
    gap: float  # the relative duality gap; NaN if K is indefinite, since then it proves nothing
    steps: int
    objective: float  # Q = pᵀβ − ½βᵀKβ
    w: Vector  # Σ βᵢ φ(xᵢ), as `K.w` writes it


@np.errstate(all="ignore")  # infinite bounds are meant, and every result is checked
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
    # A C too large for float64 to follow is lowered. That only matters if some β reaches it.
    scale, unit = np.ptp(p) / 2, np.square(typical(K.lengths))
    width = typical(hi - lo)
    too_large = total == 0 and 0 < LARGEST * scale / unit < width < np.inf
    reach = LARGEST / 100 * scale / unit
    low, high = (lo / width * reach, hi / width * reach) if too_large else (lo, hi)
    state = Descent(K, p, low, high, total, None if too_large else start)
    state.run(tol)
    f, noise = state.f, state.noise
    beta = without_dust(state.beta, low, high, total, state.lengths, tol * min(np.ptp(f), 1))
    b = intercept(p, f, beta, low, high, noise)
    cut_short = too_large and ((beta != 0) & ((beta == low) | (beta == high))).any()
    if cut_short and K.cancels(beta, state.w):  # then a larger C only stretches β, and w stays
        stretched = np.where(beta == high, hi, np.where(beta == low, lo, beta / reach * width))
        beta, cut_short = stretched, False
    gap = np.nan if K.is_indefinite(beta) else duality_gap(p, f, b, beta, lo, hi)
    # Rounding matters only for the samples that it could carry across their margin.
    rounding = noise[(np.abs(p - f - b) <= tol + 4 * noise) & (lo < hi)].max(initial=0)
    blurred = scale > 0 and rounding > max(1e-4 * scale, tol)
    if blurred or cut_short or not state.violation <= tol:
        message = shortfall(gap, state.violation if state.violation > tol else None)
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return Solution(beta, b, gap, state.steps, float(beta @ (p - f / 2)), state.w)


class Descent:
    """A feasible β on its way to the optimum, with its w and f = Kβ."""

    def __init__(
        self, K: Gram, p: Vector, lo: Vector, hi: Vector, total: float, start: Vector | None
    ) -> None:
        self.K, self.p, self.sample = K, p, np.arange(len(p)) % K.m
        self.lengths, self.scale = K.lengths[self.sample], np.ptp(p) / 2
        self.hard = bool(np.isinf(hi - lo)[lo < hi].all())
        self.lo, self.hi = lo, hi
        self.beta = feasible(np.zeros(len(p)) if start is None else start, self.lo, self.hi, total)
        self.w, self.steps = K.w(self.beta), 0
        self.random = np.random.default_rng(0)
        self.measure()

    def measure(self) -> None:
        """Bring f and the KKT violation up to date. What rounding could explain does not count."""
        self.f = self.K.values(self.w)[self.sample]
        if self.hard and is_unbounded(self.p, self.f, self.beta, self.lengths * self.K.blur):
            raise NotSeparableError(overlap(self.K.is_indefinite(self.beta)))
        self.r = self.p - self.f
        self.noise = EPS * (self.K.rounding(self.beta, self.w)[self.sample] + 2 * np.abs(self.p))
        floor, ceiling = limits_on_b(self.r, self.beta, self.lo, self.hi)
        self.floor, self.ceiling = floor - self.noise, ceiling + self.noise
        self.violation = self.floor.max() - self.ceiling.min()

    def run(self, tol: float) -> None:
        """Improve β until it is within `tol`, or for a limited number of rounds."""
        n, spent, distrust = len(self.p), 0.0, 1.0
        finest, troubles = min(tol, 50 * EPS * np.abs(self.p).max()), 0
        for _ in range(300 + n // 2):
            # Where f varies by less than 1, as it does at a tiny C, the tolerance shrinks with it.
            aim = max(tol * min(np.ptp(self.f), 1), finest)
            if not self.violation > aim:
                return
            free = np.flatnonzero((self.lo < self.beta) & (self.beta < self.hi))
            price = 1 if n <= NEWCOMERS else newton_price(min(len(free), FREE_IN_NEWTON))
            newton = spent >= price * distrust
            W = self.working_set(free, FREE_IN_NEWTON if newton else FREE_IN_SMO)
            K, lo, hi = self.K.block(W), self.lo[W] - self.beta[W], self.hi[W] - self.beta[W]
            if newton:
                # Only the whole problem is worth solving exactly: the rest of it will shift a part.
                enough = (
                    max(aim / 1000, finest) if len(W) == n else max(aim / 2, NIN * self.violation)
                )
                move, steps, trouble = newton_steps(
                    K, self.r[W], lo, hi, enough, self.noise[W] / 2, self.K.blur
                )
                spent, distrust = 0, (distrust + 100 / price) * 4 if trouble else distrust
            else:
                enough = max(aim / 2, INNER * self.violation)
                move, steps = pair_steps(K, self.r[W], lo, hi, enough, int(LIM * len(W)))
                spent += steps + RC - MV * np.count_nonzero(move)
            self.beta[W] = moved(self.beta[W], move, self.lo[W], self.hi[W])
            self.w, self.steps = self.w + self.K.w(np.bincount(W, move, n)), self.steps + steps
            self.measure()
            if newton and trouble:
                troubles += 1
                hopeless = np.abs(self.beta) @ self.lengths * self.lengths.max() > 1e12 * self.scale
                if self.violation <= tol or (hopeless and troubles >= 4):
                    return

    def working_set(self, free: Indices, most_free: int) -> Indices:
        """The worst pair, the free variables, and some that violate their KKT condition or nearly.

        The very worst violators are usually neighbours, of which moving one mends them all.
        So chance has a say, which spreads the choice over the data.
        """
        size = NEWCOMERS + min(len(free), most_free)
        if size >= len(self.p):
            return np.arange(len(self.p))
        worst = [self.floor.argmax(), self.ceiling.argmin()]
        b = self.r[free if len(free) else worst].mean()
        urge = np.maximum(self.floor - b, b - self.ceiling)
        chance = self.random.random(len(urge))
        urge *= np.where(urge > 0, chance**2, 1)
        urge[free[np.argsort(-urge[free])[:most_free]]] = urge[worst] = np.inf
        return np.sort(urge.argpartition(-size)[-size:])


def newton_price(free: int) -> float:
    """Roughly how many SMO steps take as long as a round of Newton steps."""
    return PRICE * (400 + free**2 / 100 + free**3 / 50_000)
