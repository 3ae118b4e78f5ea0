"""PrimalSVC beside scikit-learn's SGDClassifier: time to come within 1 % of the optimum.

Both minimise the same objective. Our time is one default fit, which includes proving that it has
got there. The peer races twice. With hindsight, free of charge, it gets the best of several step
rules and just enough epochs. At its defaults it stops by its own rule, wherever that leaves it.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier

from svmlib.arrays import Matrix, Vector
from svmlib.primal import PrimalSVC, objective

from .row import Row, timed

RULES: list[dict[str, Any]] = [
    {"learning_rate": "optimal"},
    {"learning_rate": "optimal", "average": True},
    {"learning_rate": "constant", "eta0": 0.1, "average": True},
    {"learning_rate": "constant", "eta0": 0.01, "average": True},
    {"learning_rate": "constant", "eta0": 0.001, "average": True},
    {"learning_rate": "invscaling", "eta0": 0.1},
]
PATIENCE = 10  # the peer's epochs grow until a fit takes this many times as long as ours
Peer = Callable[..., tuple[float, float]]


def clouds(m: int, d: int, distance: float) -> tuple[Matrix, Vector]:
    """Two round, centred Gaussian clouds: the kind of data that suits plain SGD best."""
    rng = np.random.default_rng(0)
    y = rng.choice([-1.0, 1.0], m)
    return rng.normal(size=(m, d)) + y[:, None] * distance / 2 / math.sqrt(d), y


def peer(X: Matrix, y: Vector, C: float, **settings: Any) -> tuple[float, float]:
    """The peer's time, and the objective that it reaches."""
    model = SGDClassifier(alpha=1 / (C * len(X)), random_state=0, **settings)
    seconds, _ = timed(partial(model.fit, X, y), budget=0.05)
    return seconds, objective(model.coef_[0], model.intercept_[0], X, y, C)


def with_hindsight(run: Peer, reached: float, patience: float) -> tuple[float, str]:
    """The peer's best time to come within 1 % of our objective: an easier goal than ours."""
    running, epochs, closest, longest = RULES, 1, math.inf, 0.0
    while running:
        results = [(*run(max_iter=epochs, tol=None, **rule), rule) for rule in running]
        if there := [(t, rule) for t, value, rule in results if value <= 1.01 * reached]:
            seconds, rule = min(there, key=lambda result: result[0])
            return seconds, f"peer: {epochs} epoch(s) with {rule}"
        closest = min(closest, *(value for _, value, _ in results))
        longest = max(longest, *(t for t, _, _ in results))
        running, epochs = [rule for t, _, rule in results if t < patience], math.ceil(1.3 * epochs)
    return longest, f"peer never got there: still {closest / reached - 1:.1%} above ours"


def race(name: str, X: Matrix, y: Vector, C: float = 1.0) -> Iterator[Row]:
    ours, svm = timed(lambda: PrimalSVC(C).fit(X, y))
    reached, run = objective(svm.w_, svm.b_, X, y, C), partial(peer, X, y, C)
    yield Row("SGD, peer tuned", name, ours, *with_hindsight(run, reached, PATIENCE * ours))
    seconds, value = run()
    note = f"peer stops at {value / reached:,.2f} times our objective"
    yield Row("SGD, peer at defaults", name, ours, seconds, note)


def rows(largest: int = 1_000_000) -> Iterator[Row]:
    for m in (10_000, 100_000, 1_000_000):
        if m <= largest:
            yield from race(f"overlapping clouds, {m:,} × 20", *clouds(m, 20, distance=2))
            yield from race(f"nearly separable clouds, {m:,} × 20", *clouds(m, 20, distance=6))
    X, labels = load_breast_cancer(return_X_y=True)
    X, y = X - X.mean(axis=0), 2.0 * labels - 1
    yield from race("breast cancer, standardised, C = 10", X / X.std(axis=0), y, C=10)
    yield from race("breast cancer, centred only", X, y)
