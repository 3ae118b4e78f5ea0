"""The dual solver's main loop. Each round picks a working set and improves it as a whole.

SMO steps (pairs.py) are cheap and go first. Once they have cost about as much as Newton steps
(newton.py) would, those get a round. Costs are counted, not timed, so a fit is repeatable.
"""

from functools import cached_property

import numpy as np

from ..arrays import Indices, Vector
from ..errors import NotSeparableError
from .box import EPS, limits_on_b, moved
from .certificate import is_unbounded, overlap
from .gram import Gram
from .newton import newton_steps
from .pairs import pair_steps
from .systems import Block, Dense

WHOLE = 300  # a problem with no more variables than this is its own working set
FREE_IN_SMO, FREE_IN_NEWTON = 700, 3000  # the most free variables in a working set


class Descent:
    """A feasible β on its way to the optimum, with its w, f = Kβ and r = p − f."""

    def __init__(self, K: Gram, p: Vector, lo: Vector, hi: Vector, beta: Vector) -> None:
        self.K, self.p, self.lo, self.hi, self.beta = K, p, lo, hi, beta
        self.n, self.sample = len(p), np.arange(len(p)) % K.m
        self.lengths, self.hard = K.lengths[self.sample], np.isinf(hi - lo)[lo < hi].all()
        self.w, self.steps = K.w(beta), 0
        self.newton_free = 400  # the most free variables in the next round of Newton steps
        self.measure()

    @cached_property
    def random(self) -> np.random.Generator:
        return np.random.default_rng(0)

    def measure(self) -> None:
        """Bring everything up to date with β and w. What rounding explains is no KKT violation."""
        self.f = self.K.values(self.w)[self.sample]
        if self.hard and is_unbounded(self.p, self.f, self.beta, self.lengths * self.K.blur):
            raise NotSeparableError(overlap(self.K.is_indefinite(self.beta)))
        self.r, self.free = self.p - self.f, (self.lo < self.beta) & (self.beta < self.hi)
        self.noise = EPS * (self.K.rounding(self.beta, self.w)[self.sample] + 2 * np.abs(self.p))
        floor, ceiling = limits_on_b(self.r, self.beta, self.lo, self.hi)
        self.floor, self.ceiling = floor - self.noise, ceiling + self.noise
        self.violation = self.floor.max() - self.ceiling.min()

    def run(self, tol: float) -> None:
        """Improve β until it is within `tol`, or until more rounds would be no use."""
        finest = min(tol, 50 * EPS * np.abs(self.p).max())
        spent, price, failures = 0.0, 1.0, 0
        if (K := self.K.factored(self.sample)) and self.violation > finest:
            # Newton steps are cheap on a thin K, and all that it takes unless digits run short.
            self.newton(K, np.arange(self.n), max(tol / 1000, finest))
        for _ in range(300 + self.n // 2):
            # Where f varies by less than 1, as it does at a tiny C, the tolerance shrinks with it.
            aim = max(tol * min(np.ptp(self.f), 1), finest)
            if not self.violation > aim:
                return
            if spent < price:
                was_free = self.free
                spent += self.smo_round(aim)
                price = self.newton_price(was_free) * 4.0**failures
            else:
                failed = self.newton_round(aim, finest)
                spent = 0 if failed else spent - price
                price = 15 * self.step_price()
                failures += failed
                if failed and (self.violation <= tol or (failures >= 4 and self.is_hopeless())):
                    return

    def smo_round(self, aim: float) -> float:
        """Returns its cost in steps, less the first move of each variable, which nothing saves."""
        W = self.working_set(FREE_IN_SMO, self.n)
        # The rest of the problem will shift this part, so a rough answer does as well.
        enough = max(aim / 2, 0.3 * self.violation)
        move, steps = pair_steps(self.K.block(W), self.r[W], *self.room(W), enough, len(W))
        self.apply(W, move, steps)
        return 50 + steps - np.count_nonzero(move) / 2

    def newton_round(self, aim: float, finest: float) -> bool:
        """Returns whether the steps failed, as they do if K is indefinite or digits run out."""
        W = self.working_set(self.newton_free, max(self.newton_free, WHOLE))
        share = min(self.newton_free / (self.free.sum() + 1), 1)  # of the free variables, in W
        enough = max(aim / 1000, finest) if len(W) == self.n else aim / 2
        failed = self.newton(Dense(self.K.block(W)), W, enough)
        # SMO leaves many variables free that belong at a bound. Newton shows how many are real.
        self.newton_free = min(int(1.5 * self.free[W].sum() / share) + 200, FREE_IN_NEWTON)
        return failed

    def newton(self, K: Block, W: Indices, enough: float) -> bool:
        move, steps, failed = newton_steps(
            K, self.r[W], *self.room(W), enough, self.noise[W] / 2, self.K.blur
        )
        self.apply(W, move, steps)
        return failed

    def newton_price(self, was_free: np.ndarray) -> float:
        """Roughly how many SMO steps take as long as a round of Newton steps."""
        if self.n <= WHOLE:
            return 50
        # It needs few steps if the free set has settled.
        churn = float((self.free != was_free).sum() / (self.free.sum() + 1))
        return (1.5 + 30 * min(churn, 0.5)) * self.step_price()

    def step_price(self) -> float:
        """The same for one Newton step, which solves an equation for each free variable."""
        free = min(int(self.free.sum()), self.newton_free)
        return 40 + free**2 / 700 + free**3 / 350_000

    def working_set(self, most_free: int, most_others: int) -> Indices:
        """The worst pair, the free variables, and some that violate their KKT condition or nearly.

        The very worst violators are usually neighbours, of which moving one mends them all.
        So chance has a large say, which spreads the choice over the data.
        """
        free = np.flatnonzero(self.free)
        if self.n <= WHOLE:
            return np.arange(self.n)
        worst = [self.floor.argmax(), self.ceiling.argmin()]
        b = self.r[free if len(free) else worst].mean()
        urge = np.maximum(self.floor - b, b - self.ceiling)
        violators = np.flatnonzero(urge > 0)
        others = min(60 + len(violators), int(7 * self.n**0.5), most_others)
        size = min(others + min(len(free), most_free), self.n)
        urge[violators] *= self.random.random(len(violators)) ** 16
        urge[free[np.argsort(-urge[free])[:most_free]]] = urge[worst] = np.inf
        return np.sort(urge.argpartition(-size)[-size:])

    def room(self, W: Indices) -> tuple[Vector, Vector]:
        """How far each of these variables can fall and rise."""
        return self.lo[W] - self.beta[W], self.hi[W] - self.beta[W]

    def apply(self, W: Indices, move: Vector, steps: int) -> None:
        change = np.zeros(self.n)
        change[W], self.beta[W] = move, moved(self.beta[W], move, self.lo[W], self.hi[W])
        self.w, self.steps = self.w + self.K.w(change), self.steps + steps
        self.measure()

    def is_hopeless(self) -> bool:
        """Is f the sum of terms so large that hardly a digit of it is left?"""
        return bool(np.abs(self.beta) @ self.lengths * self.lengths.max() > 1e12 * np.ptp(self.p))
