"""The linear SVM by stochastic gradient descent (SGD) on ½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ))."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .arrays import Indices, Matrix, Vector
from .base import BinaryClassifier, checks
from .sgd.run import Run, Snapshot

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


@dataclass(eq=False)
class PrimalSVC(BinaryClassifier):
    """A linear SVM by SGD, to within 1 % of the optimum. `C=math.inf` is the hard margin."""

    C: float = 1.0
    batch_size: int = 128
    max_steps: int = 50_000
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        samples = checks.vectors(X)
        classes, y = checks.two_classes(y, len(samples))
        run = Run(samples, y, self.C, self.batch_size, self.max_steps, self.seed)
        for plan in run.rounds():  # each with its own step sizes, until the optimum is near
            run.follow(sgd(*plan))
        self.history_: list[Snapshot] = run.finish()
        self.n_steps_, self.w_, self.b_, *_ = self.history_[-1]
        self.classes_ = classes
        return self._fitted_on(X)

    def decision_function(self, X: Any) -> Vector:
        """f(x) = ⟨w, x⟩ + b"""
        return checks.vectors(X, like=self._check(X).w_[None]) @ self.w_ + self.b_
