"""The linear SVM by stochastic gradient descent (SGD) on ½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ))."""

import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from .arrays import Indices, Matrix, Vector
from .errors import ConvergenceWarning
from .estimator import BinaryClassifier
from .inputs import checks
from .steering.coordinates import Frame
from .steering.schedule import Schedule

Line = tuple[Vector, float]  # (w, b), or a gradient with respect to them


def hinge(w: Vector, b: float, X: Matrix, y: Vector) -> Vector:
    """How far each sample falls short of its margin."""
    # ξᵢ = max(0, 1 − yᵢf(xᵢ))
    return np.maximum(0, 1 - y * (X @ w + b))


def objective(w: Vector, b: float, X: Matrix, y: Vector, C: float) -> float:
    """What the soft-margin SVM minimises."""
    # ½‖w‖² + C Σ ξᵢ
    return float(w @ w / 2 + C * hinge(w, b, X, y).sum())


def hinge_subgradient(w: Vector, b: float, X: Matrix, y: Vector) -> Line:
    """The slope of Σ ξᵢ in w and in b. Only the samples that violate their margin count."""
    pull = y * (y * (X @ w + b) < 1)
    # −Σ yᵢxᵢ and −Σ yᵢ, over the violators
    return -pull @ X, -pull.sum()


def minibatches(m: int, size: int, rng: np.random.Generator) -> Iterator[Indices]:
    """Shuffle m samples, deal them into two or more batches of at most `size`, and repeat."""
    n = min(m, max(2, math.ceil(m / size)))
    while True:
        order = rng.permutation(m)
        yield from (order[i::n] for i in range(n))


def sgd(
    w: Vector,
    b: float,
    X: Matrix,
    y: Vector,
    C: float,
    rates: Iterable[float],
    batch_size: int,
    rng: np.random.Generator,
    rescale: Callable[[Vector, float], Line] = lambda dw, db: (dw, db),
) -> Iterator[Line]:
    """Take one step downhill for each step size in `rates`, and yield (w, b) after it."""
    for rate, batch in zip(rates, minibatches(len(X), batch_size, rng), strict=False):
        dw, db = hinge_subgradient(w, b, X.take(batch, axis=0), y[batch])
        weight = C * len(X) / len(batch)  # the minibatch stands in for all m samples
        dw, db = rescale(w + weight * dw, weight * db)
        w, b = w - rate * dw, b - rate * db
        yield w, b


class Snapshot(NamedTuple):
    """Where the descent stood after `step` steps, and its objective at the C then in force."""

    step: int
    w: Vector
    b: float
    C: float
    objective: float


@dataclass(eq=False)
class PrimalSVC(BinaryClassifier):
    """A linear SVM trained by SGD. `C=math.inf` is the hard margin.

    The fit ends when its objective is proved to be within 1 % of the optimum, or else warns.
    `history_` holds at most about 200 snapshots, from w = 0 to the fitted (`w_`, `b_`).
    """

    C: float = 1.0
    batch_size: int = 128
    max_steps: int = 50_000
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        X = checks.vectors(X)
        classes, y = checks.two_classes(y, len(X))
        self._check(X)
        frame = Frame(X)
        schedule = Schedule(frame.X, y, float(self.C), self.batch_size, self.seed)
        history: list[Snapshot] = []

        def record(step: int, w: Vector, b: float, C: float) -> None:
            value = objective(w, b, frame.X, y, C)
            history.append(Snapshot(step, *frame.original(w, b), C, value))

        step = 0
        record(step, *schedule.best, schedule.C)
        spacing = 1.06 if X.size < 1e6 else 8  # a snapshot costs a pass over the data
        while step < self.max_steps and not (schedule.proved or schedule.hopeless):
            plan, path, C = schedule.plan(self.max_steps - step), [], schedule.C
            stride = 1 + len(plan.rates) // 1000
            for w, b in sgd(*plan):
                step += 1
                if step % stride == 0:
                    path.append((w, b))
                if step >= spacing * history[-1].step:
                    record(step, w, b, C)
            schedule.review(np.column_stack(list(zip(*path, strict=True))))
        if history[-1].step == step:
            history.pop()
        record(step, *schedule.best, C if math.isinf(self.C) else float(self.C))
        self.classes_, self.history_, self.n_steps_ = classes, history, step
        self.w_, self.b_ = history[-1].w, history[-1].b
        if not schedule.proved:
            warnings.warn(shortcoming(schedule, step), ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> Vector:
        self._check_fitted()
        return checks.vectors(X, like=self.w_[None]) @ self.w_ + self.b_

    def _check(self, X: Matrix) -> None:
        if checks.positive("C", self.C, infinite=True) < math.inf:
            checks.number("C", self.C, 1e-100, 1e100)
        checks.whole("batch_size", self.batch_size)
        checks.whole("max_steps", self.max_steps)
        checks.whole("seed", self.seed, low=0)
        size = max(X.max(), -X.min())
        if size and not 1e-50 <= size <= 1e50:
            raise ValueError(f"X's largest entry is {size:g} in size. Rescale X to be nearer to 1.")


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
