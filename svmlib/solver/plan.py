"""Which variables move next, and by which kind of step.

Pair steps are cheap and go first. Once they have cost about as much as Newton steps would, those
get a round. Costs are counted, in pair steps, and not timed, so a fit is repeatable.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Indices, Matrix, Vector

FEW = 5  # problems: up to here, their steps are quicker one after another than abreast
SMALL = 300  # variables: up to here, a lone problem is its own working set
SHORT = 400  # variables: up to here, linear problems are quicker abreast than by Newton steps
ENTRIES = 2**21  # in the blocks of K that are worked on together, to stay near the processor
MANY_FREE = 130  # from here on, conjugate gradients may do better than pair steps
PAIRS_FREE, POLISH_FREE = 700, 6000  # the most free variables in a working set, for its cost
NEWTON_FREE = 400, 3000  # the same for Newton steps: at first, and at most
NEW, FEWEST_NEW = 3.0, 24  # variables that join the free ones: at most NEW·√n; twice that if few
CHANCE = 8  # the higher, the more chance decides which of them join
PRICE, CHURN = 1.5, 30  # Newton steps in a round: if the free set has settled; more, if it has not
ABREAST = 3  # the most that steps gain by being taken abreast


class WorkingSet(NamedTuple):
    """For each of the problems `who`: minimise ½δᵀKδ − rᵀδ under lo ≤ δ ≤ hi and Σδ = 0."""

    who: Indices
    W: Indices  # the variables that δ moves
    steps: str  # "pairs", "polish" or "newton"
    K: Any
    r: Matrix
    lo: Matrix
    hi: Matrix
    noise: Matrix  # the rounding error in r
    violation: Vector  # of the whole problem
    aim: Vector  # the violation to bring it down to in the end
    easy: np.ndarray  # see Plan
    whole: bool  # whether W holds all variables


class Move(NamedTuple):
    delta: Matrix
    steps: Any  # how many it took: one number, or one for each problem


class Plan:
    """`mild` problems can be steered in float32. `thin` ones have cheap Newton steps."""

    def __init__(self, n: int, mild: np.ndarray, thin: np.ndarray) -> None:
        self.n, few = n, len(mild) <= FEW
        self.small = few and n <= SMALL
        self.mild = mild & (not self.small)
        self.all_at_once = thin & (~mild | (few or n > SHORT))  # by Newton steps, at first
        self.easy = self.mild.copy()  # whether conjugate gradients have not let it down yet
        self.spent, self.failures, self.churn = np.zeros((3, len(mild)))
        self.newton_free = np.full(len(mild), NEWTON_FREE[0])
        self.random = np.random.default_rng(0)

    def choose(
        self, who: Indices, floor: Matrix, ceiling: Matrix
    ) -> Iterator[tuple[Indices, Indices, str]]:
        """Groups of problems, each with its working sets and its kind of step."""
        is_free = floor - ceiling > -np.inf
        free, few = np.count_nonzero(is_free, axis=1), len(who) <= FEW
        f = np.minimum(free, self.newton_free[who])
        each = 40 + f**2 / 700 + f**3 / 350_000  # a Newton step on f variables, as measured
        price = each * (PRICE * discount(who) + CHURN * self.churn[who])
        due = self.spent[who] >= (50 if self.small else price) * 4 ** self.failures[who]
        newton = self.all_at_once[who] | due
        polish = ~newton & self.easy[who] & (free > MANY_FREE)
        most = np.where(newton, f, np.where(polish, POLISH_FREE, PAIRS_FREE))
        urge, sizes = floor, np.full(len(who), self.n)
        if not (whole := self.small | self.all_at_once[who]).all():
            urge, violators = self.urges(floor, ceiling, is_free, free, most)
            room = np.maximum(NEW * self.n**0.5 * (1 + few), free * polish)
            others = np.minimum((FEWEST_NEW + violators / 2) * (1 + (few | polish)), room)
            sizes[~whole] = (np.minimum(free, most) + others).clip(max=self.n)[~whole]
        for steps, rows in {"newton": newton, "polish": polish, "pairs": ~newton & ~polish}.items():
            order = np.flatnonzero(rows)[np.argsort(-sizes[rows], kind="stable")]
            while len(order):  # the largest sets first
                abreast = steps != "newton" and self.mild[who[order]].all()
                count = max(ENTRIES // sizes[order[0]] ** 2 * abreast, 1)
                group, order = order[:count], order[count:]
                size = sizes[group[len(group) // 5]]  # the largest fifth must do with less
                yield who[group], np.sort(urge[group].argpartition(-size)[:, -size:]), steps

    def urges(
        self, floor: Matrix, ceiling: Matrix, is_free: np.ndarray, free: Indices, most: Indices
    ) -> tuple[Matrix, Indices]:
        """Highest for the worst pair, then the free variables, then the violators; and their count.

        The very worst violators are usually neighbours, of which moving one mends them all.
        So chance has a large say, which spreads the choice over the data.
        """
        each, i, j = np.arange(len(floor)), floor.argmax(axis=1), ceiling.argmin(axis=1)
        top, bottom = floor[each, i], ceiling[each, j]
        b = np.where(free, floor.sum(axis=1, where=is_free) / free, (top + bottom) / 2)[:, None]
        urge = np.maximum(floor - b, b - ceiling)
        violators = np.count_nonzero(urge > 0, axis=1)
        chance = self.random.random(self.n, np.float32) ** CHANCE + 1e-20
        first = np.where(free > most, 0, top - bottom)[:, None]  # or else the worst of the free
        urge = np.add(urge, first, out=np.minimum(urge, urge * chance), where=is_free)
        urge[each, i] = urge[each, j] = np.inf
        return urge, violators

    def review(self, part: WorkingSet, move: Move, left: Vector) -> None:
        """Learn from a move, and from the violation that it has left in its working set."""
        who, failed = part.who, left > part.violation / 2
        was, now = ((part.lo < delta) & (delta < part.hi) for delta in (0, move.delta))
        self.churn[who] = np.minimum((was != now).sum(axis=1) / (now.sum(axis=1) + 1), 0.5)
        if part.steps == "newton":
            self.spent[who], self.all_at_once[who] = 0, False
            self.failures[who] += failed
            # Pair steps leave many variables free that belong at a bound. Newton shows how many.
            self.newton_free[who] = np.clip(2 * now.sum() + 100, *NEWTON_FREE)
        elif part.steps == "polish":
            self.easy[who] = ~failed
        else:  # nothing would save a variable's first move
            repeats = move.steps - np.count_nonzero(move.delta, axis=1) / 2
            self.spent[who] += (50 + repeats) / discount(who)


def discount(who: Indices) -> float:
    """How much cheaper a step is for each of these problems, if they take it abreast."""
    return min(max(len(who) / FEW, 1), ABREAST)
