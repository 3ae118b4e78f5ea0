"""PrimalSVC beside scikit-learn's SGDClassifier: time to come within 1 % of the optimum.

Our time is one default fit, which includes proving that it has got there. The peer is given
hindsight, free of charge: the best of several step rules, stopped after just enough epochs.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier

from svmlib.arrays import Matrix, Vector
from svmlib.primal import PrimalSVC, objective

from .row import Row, timed

RULES = [
    {"learning_rate": "optimal"},
    {"learning_rate": "optimal", "average": True},
    {"learning_rate": "constant", "eta0": 0.1, "average": True},
    {"learning_rate": "constant", "eta0": 0.01, "average": True},
    {"learning_rate": "constant", "eta0": 0.001, "average": True},
    {"learning_rate": "invscaling", "eta0": 0.1},
]
PATIENCE = 10  # the peer's epochs double until a fit takes this many times as long as ours


def clouds(m: int, d: int, distance: float) -> tuple[Matrix, Vector]:
    """Two round, centred Gaussian clouds: the kind of data that suits plain SGD best."""
    rng = np.random.default_rng(0)
    y = rng.choice([-1.0, 1.0], m)
    return rng.normal(size=(m, d)) + y[:, None] * distance / 2 / math.sqrt(d), y


def race(name: str, X: Matrix, y: Vector, C: float = 1.0) -> Row:
    ours, svm = timed(lambda: PrimalSVC(C).fit(X, y))
    # Our objective is proved to be at most 1.009 times the optimum. The peer gets no harder a goal.
    reached = objective(svm.w_, svm.b_, X, y, C)
    goal = 1.01 * reached
    best, closest, longest, note = math.inf, math.inf, 0.0, ""
    running, epochs = RULES, 1
    while running and not note:
        unfinished = []
        for rule in running:
            peer = SGDClassifier(
                alpha=1 / (C * len(X)), max_iter=epochs, tol=None, random_state=0, **rule
            )
            seconds, _ = timed(partial(peer.fit, X, y), budget=0.05)
            value = objective(peer.coef_[0], peer.intercept_[0], X, y, C)
            closest, longest = min(closest, value), max(longest, seconds)
            if value <= goal and seconds < best:
                best, note = seconds, f"peer: {epochs} epoch(s) with {rule}"
            elif seconds < PATIENCE * ours:
                unfinished.append(rule)
        running, epochs = unfinished, 2 * epochs
    if not note:
        best, note = longest, f"peer never got there: still {closest / reached - 1:.1%} above ours"
    return Row("SGD", name, ours, best, note)


def rows(largest: int = 1_000_000) -> Iterator[Row]:
    for m in (10_000, 100_000, 1_000_000):
        if m <= largest:
            yield race(f"overlapping clouds, {m:,} × 20", *clouds(m, 20, distance=2))
            yield race(f"nearly separable clouds, {m:,} × 20", *clouds(m, 20, distance=6))
    X, labels = load_breast_cancer(return_X_y=True)
    X, y = X - X.mean(axis=0), 2.0 * labels - 1
    yield race("breast cancer, standardised, C = 10", X / X.std(axis=0), y, C=10)
    yield race("breast cancer, centred only", X, y)


if __name__ == "__main__":
    for row in rows():
        print(f"{row.name:44}{row.ours:8.3f} s{row.peer:8.3f} s  {row.note}", flush=True)
