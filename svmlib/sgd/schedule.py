"""How PrimalSVC steers plain SGD: in short rounds, each planned from how the last one went.

Four dials turn between rounds. `C` starts small, and rises while some sample keeps violating its
margin. `blur` is about how far a step may move f(x) at the margin, and halves when progress stalls.
`effort` doubles when that is not enough, for longer rounds and larger minibatches. `caution`
is each sample's say in how short the steps must be, and fades while it stays clear of its margin.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Indices, Matrix, Vector
from .coordinates import Rescaling
from .floor import floor, refine

TOLERANCE = 0.009  # the fit ends once its objective is proved this close to the optimum
STEPS = 80  # in a round at effort 1
RANK = 128  # axes with a step of their own at effort 1


class Point(NamedTuple):
    """A boundary, and each sample's shortfall 1 − yᵢf(xᵢ), which is negative beyond the margin."""

    w: Vector
    b: float
    shortfall: Vector

    def objective(self, C: float) -> float:
        return float(self.w @ self.w / 2) + C * float(self.shortfall.clip(0).sum())


class Round(NamedTuple):
    """The arguments of `primal.sgd`."""

    w: Vector
    b: float
    X: Matrix
    y: Vector
    C: float
    rates: list[float]
    batch_size: int
    rng: np.random.Generator
    rescale: Rescaling


def violation_share(path: Matrix, X: Matrix, y: Vector) -> Vector:
    """For each sample, the share of the rows (w, b) of `path` at which it violates its margin."""
    path = path[:: 1 + len(path) // max(8, 100_000 // len(X))]
    return ((path[:, :-1] @ X.T + path[:, -1:]) * y < 1).mean(axis=0)


class Schedule:
    """Plans rounds on centred samples. The optimum always lies between `floor` and `ceiling`."""

    def __init__(self, X: Matrix, y: Vector, C: float, batch_size: int, seed: int) -> None:
        self.X, self.y, self.target, self.batch_size = X, y, C, batch_size
        self.plus, self.minus = np.flatnonzero(y > 0), np.flatnonzero(y < 0)
        self.rng = np.random.default_rng(seed)
        variance = float(np.vdot(X, X)) / len(X) or 1.0
        self.C, self.largest_C = min(C, 1 / variance), min(C, 1e16 / variance)
        self.blur, self.effort, self.caution = 1.0, 1, np.ones(len(X))
        self.overlooked = np.zeros(len(X), bool)  # violators that spoiled a round
        self.start = self.end = Point(np.zeros(X.shape[1]), 0.0, np.ones(len(X)))
        self.best, self.floor, self.ceiling = (self.start.w, 0.0), 0.0, math.inf

    @property
    def proved(self) -> bool:
        return self.ceiling <= (1 + TOLERANCE) * self.floor

    @property
    def hopeless(self) -> bool:
        """Is there still no separator, though violations weigh as much as float64 allows?"""
        return math.isinf(self.ceiling) and self.largest_C == self.C and self.effort > 2

    def point(self, w: Vector, b: float) -> Point:
        return Point(w, b, 1 - self.y * (self.X @ w + b))

    def nearby(self) -> Indices:
        """The samples that a round may find violating. The others add nothing to its gradient."""
        shortfall = self.start.shortfall
        near = shortfall >= -max(4 * self.blur, 0.1)
        fewest = min(len(near), 128 + 2 * self.X.shape[1])
        if near.sum() < fewest:
            near = shortfall >= np.partition(shortfall, -fewest)[-fewest]
        return np.flatnonzero(near | self.overlooked)

    def plan(self, steps_left: int) -> Round:
        """The next round. Its step size falls to zero, so that the noise dies away."""
        self.near = drawn = self.nearby()
        steps = min(STEPS * self.effort, steps_left)
        # Many samples make large minibatches cheap; many support vectors make them necessary.
        bulk = max(len(drawn) // 200_000, min(len(drawn), self.X.shape[1]) // 200)
        size = self.batch_size * min(max(self.effort, bulk), 16)
        most = max(size, 128) * STEPS * self.effort // 2
        if len(drawn) > most:  # as many as the round has time to look at twice
            drawn = self.rng.choice(drawn, most, replace=False)
        X, y = self.X.take(drawn, axis=0), self.y[drawn]
        C, self.drawn, self.samples = self.C * len(self.near) / len(drawn), drawn, (X, y)
        # The hinge bends at the margin, so the samples close to it give the curvature.
        weight = C * self.caution[drawn] / np.hypot(self.blur, self.start.shortfall[drawn])
        rescale = Rescaling(X, weight, RANK * self.effort, self.rng)
        rates = 0.4 / self.effort**0.25 * np.linspace(1, 0, steps, endpoint=False) ** 2
        rates *= min(1, self.batch_size / 128) ** 0.5
        return Round(self.start.w, self.start.b, X, y, C, rates.tolist(), size, self.rng, rescale)

    def review(self, path: Matrix) -> None:
        """Learn from a round, given a row (w, b) for each of its evenly spaced steps."""
        mean = path[3 * len(path) // 4 :].mean(axis=0)
        w, b, settled = mean[:-1], mean[-1], path[len(path) // 4 :]
        self.end = self.point(w, b)
        self.lower_ceiling()
        value = self.end.objective(self.C)
        gain = self.start.objective(self.C) - value
        if self.ceiling < 1.05 * value and gain < 0.1 * value:
            self.raise_floor(settled)
        if self.proved:
            return
        # about what the jitter of the steps adds to the objective
        jitter = self.C * (self.blur - np.abs(self.end.shortfall)).clip(0).sum()
        if gain > -min(jitter / 10, value / 2):
            self.start = self.end
        else:
            self.overlooked |= self.end.shortfall > 0
        share = violation_share(settled, *self.samples)
        self.move_caution(share)
        if not self.move_C(share) and gain < jitter / 10 + value / 1000:
            if jitter * self.effort > min(self.ceiling - self.floor, value) and self.blur > 1e-4:
                self.blur /= 2
            else:
                way_left = 1 - self.floor / self.ceiling  # tiny steps could not cover it
                self.effort, self.blur = 2 * self.effort, min(1, max(2 * self.blur, way_left / 4))

    def lower_ceiling(self) -> None:
        """Keep the best boundary so far, as judged at the C that the user asked for."""
        w, b, shortfall = self.end
        value = self.end.objective(self.target) if self.target < math.inf else math.inf
        positive = 1 - shortfall[self.plus].max()  # the least f of class +1
        negative = shortfall[self.minus].max() - 1  # the most f of class −1
        half = (positive - negative) / 2
        if half > 1e-12 and w @ w / 2 < value * half**2:
            # A separator: put it midway, and scale it so that f = ±1 at the closest samples.
            w, b = w / half, (b - (positive + negative) / 2) / half
            value = w @ w / 2
        if value <= self.ceiling:
            self.best, self.ceiling = (w, b), float(value)

    def raise_floor(self, path: Matrix) -> None:
        near = self.near if 2 * len(self.near) < len(self.y) else slice(None)  # saves a copy
        X, y, line, C = self.X[near], self.y[near], np.append(self.end.w, self.end.b), self.C
        shortfall, blur = self.end.shortfall[near], self.blur
        if self.effort <= 4 and (shortfall > blur).sum() > 50 * X.shape[1]:
            blur = min(blur, 0.2)  # among so many violators, a ramp from 0 to C is guess enough
            alpha = C * (1 + shortfall / blur).clip(0, 2) / 2
        else:
            alpha = C * violation_share(path, X, y)
        unsure = np.abs(shortfall) < max(blur, 0.1)
        for _ in range(1 + self.effort.bit_length()):
            give = (alpha * (1 - alpha / C) + C / 100 / self.effort * unsure) / blur
            if self.proved or not give.any():
                return
            rescale = Rescaling(X[give > 0], give[give > 0], RANK * self.effort, self.rng)
            alpha, line = refine(alpha, line, X, y, C, give, rescale)
            self.floor = max(self.floor, floor(alpha, X, y, self.target))
            unsure |= (y * (X @ line[:-1] + line[-1]) < 1) != (alpha > C / 2)

    def move_caution(self, share: Vector) -> None:
        """A sample that never violates need not shorten the steps, unless the round went wrong."""
        self.caution[self.drawn] *= np.where(share > 0, 4, 0.5)
        if self.start is not self.end:
            self.caution *= 4
        self.caution = self.caution.clip(1e-6, 1)

    def move_C(self, share: Vector) -> bool:
        """Any C above the largest α has the same optimum, and the least of them the least noise."""
        stubborn = int((share > 0.9).sum())
        old, limit = self.C, min(self.largest_C, 2 * self.ceiling)  # no α exceeds the objective
        if stubborn and (limit > 1.5 * old or limit == self.largest_C):
            self.C *= 4 * max(1, stubborn / (10 * self.X.shape[1] + 10))
        elif share.max() < 0.2:
            self.C /= 2
        self.C = min(self.C, limit)
        return not 0.9 * old < self.C <= old
