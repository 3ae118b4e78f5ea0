"""The linear SVM by stochastic gradient descent (SGD) on ½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ))."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from . import checks
from .arrays import Matrix, Vector
from .coordinates import Coordinates
from .estimator import BinaryClassifier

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
    for rate in rates:
        batch = rng.integers(len(X), size=batch_size)
        dw, db = hinge_subgradient(w, b, X[batch], y[batch])
        weight = C * len(X) / batch_size  # the minibatch stands in for all m samples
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
    """A linear SVM trained by SGD. `C=math.inf` is the hard margin."""

    C: float = 1.0
    batch_size: int = 128
    max_steps: int = 100_000
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        checks.positive("C", self.C, infinite=True)
        X = checks.vectors(X)
        self.classes_, y = checks.two_classes(y, len(X))
        rng = np.random.default_rng(self.seed)
        hard = math.isinf(self.C)
        w, b, t = np.zeros(X.shape[1]), 0.0, 0
        stages = 10.0 ** np.arange(4) / X.var(axis=0).sum() if hard else [self.C]
        self.history_ = [Snapshot(0, w, b, stages[0], objective(w, b, X, y, stages[0]))]
        for C in stages:
            for h in 0.5 ** np.arange(8):
                near = C / np.hypot(h, 1 - y * (X @ w + b))
                rates = np.linspace(0.5, 0.01, 200)
                steps = sgd(w, b, X, y, C, rates, self.batch_size, rng, Coordinates(X, near))
                for w, b in steps:
                    t += 1
                    if t >= 1.05 * self.history_[-1].step:
                        self.history_.append(Snapshot(t, w, b, C, objective(w, b, X, y, C)))
        low, high = (X @ w)[y < 0].max(), (X @ w)[y > 0].min()
        if hard and high > low:
            w, b = 2 * w / (high - low), -(high + low) / (high - low)
        self.history_.append(Snapshot(t, w, b, C, objective(w, b, X, y, C)))
        self.w_, self.b_, self.n_steps_ = w, float(b), t
        return self

    def decision_function(self, X: Any) -> Vector:
        self._check_fitted()
        return checks.vectors(X, like=self.w_[None]) @ self.w_ + self.b_
