"""One fit by SGD: its settings checked, its steps counted, and snapshots taken along the way."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..base import checks, warn
from .coordinates import Frame
from .schedule import Round, Schedule

KEPT_STEPS = 1000  # of a round, the schedule is shown at most about this many


class Snapshot(NamedTuple):
    """Where the descent stood after `step` steps, and its objective at the C then in force."""

    step: int
    w: Vector
    b: float
    C: float
    objective: float


class Run:
    def __init__(self, X: Matrix, y: Vector, C: float, batch_size: int, max_steps: int, seed: int):
        if checks.positive("C", C, infinite=True) < math.inf:
            checks.number("C", C, 1e-100, 1e100)
        if (size := max(X.max(), -X.min())) and not 1e-50 <= size <= 1e50:
            raise ValueError(f"X's largest entry is {size:g} in size. Rescale X to be nearer to 1.")
        self.frame, self.max_steps = Frame(X), checks.whole("max_steps", max_steps)
        batch_size, seed = checks.whole("batch_size", batch_size), checks.whole("seed", seed, low=0)
        self.schedule = Schedule(self.frame.X, y, float(C), batch_size, seed)
        self.step, self.C, self.history = 0, self.schedule.C, list[Snapshot]()
        self.spacing = 1.06 if X.size < 1e6 else 8  # a snapshot costs a pass over the data
        self.record(*self.schedule.best)

    def rounds(self) -> Iterator[Round]:
        while self.step < self.max_steps and not (self.schedule.proved or self.schedule.hopeless):
            plan, self.C = self.schedule.plan(self.max_steps - self.step), self.schedule.C
            self.stride = 1 + len(plan.rates) // KEPT_STEPS
            yield plan

    def follow(self, steps: Iterable[tuple[Vector, float]]) -> None:
        """Take a round's steps, and let the schedule learn from them."""
        path = []
        for w, b in steps:
            self.step += 1
            if self.step % self.stride == 0:
                path.append((w, b))
            if self.step >= self.spacing * self.history[-1].step:
                self.record(w, b)
        self.schedule.review(np.column_stack(list(zip(*path, strict=True))))

    def record(self, w: Vector, b: float) -> None:
        value = self.schedule.point(w, b).objective(self.C)
        self.history.append(Snapshot(self.step, *self.frame.original(w, b), self.C, value))

    def finish(self) -> list[Snapshot]:
        """The snapshots, of which the last is the best boundary found."""
        if self.history[-1].step == self.step:
            self.history.pop()
        self.C = self.C if math.isinf(self.schedule.target) else self.schedule.target
        self.record(*self.schedule.best)
        if not self.schedule.proved:
            warn(shortcoming(self.schedule, self.step))
        return self.history


def shortcoming(schedule: Schedule, steps: int) -> str:
    """Why a fit cannot vouch for its result."""
    if math.isinf(schedule.ceiling):
        return (
            f"SGD found no separator in {steps:,} steps. The classes may overlap, or the gap "
            "between them may be very thin. Use a finite C for a soft margin."
        )
    return (
        f"After {steps:,} steps the objective may still be falling: it is {schedule.ceiling:.4g}, "
        f"and the optimum may be as low as {schedule.floor:.4g}. "
        "Raise max_steps, standardise the features, or lower C."
    )
