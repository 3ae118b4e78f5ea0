"""SVC beside LIBSVM, each at its default tolerance: 1e-6 and 1e-3."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC as LibSVM

from svmlib import RBF, SVC, Linear, OneVsOne, grid_search
from svmlib.arrays import Labels, Matrix, Vector
from svmlib.splits import stratified_folds

from . import datasets
from .row import Row, timed

GRIDS = {
    ", tuned": [
        ("synthetic-1000", 200),
        ("breast_cancer", 569),
        ("phoneme", 1000),
        ("digits", 1000),
    ],
    "": [("sonar", 208), ("pima", 768), ("vehicle", 846), ("magic", 2000)],
}
LINEAR = {
    ", tuned": [("breast_cancer", 569), ("spambase", 2000), ("ring", 2000), ("satimage", 2000)],
    "": [("pima", 768), ("twonorm", 5000), ("magic", 3000), ("segment", 2310)],
}


def ours(C: float, kernel: Any, y: Labels, **settings: Any) -> Any:
    svm = SVC(C, kernel, **settings)
    return OneVsOne(svm) if len(set(y)) > 2 else svm


def theirs(C: float, kernel: Any) -> Any:
    shape = {"gamma": 0.5 / kernel.sigma**2} if isinstance(kernel, RBF) else {"kernel": "linear"}
    return LibSVM(C=C, cache_size=1000, **shape)


def run(model: Any, X: Matrix, y: Labels, test: Matrix) -> tuple[float, float, Labels]:
    fit, _ = timed(partial(model.fit, X, y))
    return fit, *timed(partial(model.predict, test))


def agreement(model: Any, test: Matrix, predicted: Labels, peer: Labels) -> str:
    """Fails the benchmark unless the predictions agree. Tied votes are broken differently."""
    same = predicted == peer
    if isinstance(model, OneVsOne):
        votes = np.sort(model.votes(test), axis=1)
        same = same[votes[:, -1] > votes[:, -2]]
    if same.mean() < 0.99:
        raise AssertionError(f"{model} agrees with its peer on only {same.mean():.1%}.")
    return f"{same.mean():.2%} agree"


def race(name: str, C: float, sigma: float | None = None, **settings: Any) -> tuple[Row, Row, Row]:
    """An RBF fit, a prediction, and both together."""
    X, test, y, _ = datasets.split(name)
    kernel, title = (
        RBF(sigma or datasets.usual_sigma(X)),
        f"{datasets.title(name, X, y)}, C = {C:g}",
    )
    title += f", σ = {sigma / datasets.usual_sigma(X):.2g} × default" if sigma else ""
    fit, predict, predicted = run(model := ours(C, kernel, y, **settings), X, y, test)
    peer_fit, peer_predict, expected = run(theirs(C, kernel), X, y, test)
    note = agreement(model, test, predicted, expected)
    kind = "one-vs-one" if isinstance(model, OneVsOne) else "two classes"
    return (
        Row(f"fit, {kind}", title, fit, peer_fit),
        Row("predict", title, predict, peer_predict),
        Row("fit and predict", title, fit + predict, peer_fit + peer_predict, note),
    )


def rbf_rows() -> Iterator[Row]:
    for name, C in product(datasets.TUNED, (1, 100)):
        yield race(name, C)[-1]._replace(group="fit and predict, tuned")
    for name, C in product(datasets.UNSEEN, (1, 100)):
        yield from race(name, C)


def grid_for(X: Matrix) -> dict[str, Vector]:
    sigmas = datasets.usual_sigma(X) * 2.0 ** np.arange(-2, 3)
    return {"C": 10.0 ** np.arange(-1, 4), "kernel__sigma": sigmas}


def searched_rows() -> Iterator[Row]:
    """At the C and σ that a search on 2,000 of the samples picks."""
    for name in datasets.UNSEEN:
        X, y = datasets.scaled(name, 2000)
        C, sigma = grid_search(ours(1, RBF(), y), X, y, grid_for(X), 3).best_settings.values()
        yield race(name, C, sigma)[-1]._replace(group="fit and predict, searched C and σ")


def linear_rows() -> Iterator[Row]:
    for part, sets in LINEAR.items():
        for (name, m), C in product(sets, (1, 10, 100)):
            X, y = datasets.scaled(name, m)
            fit, _, predicted = run(model := ours(C, Linear(), y), X, y, X)
            peer_fit, _, expected = run(theirs(C, Linear()), X, y, X)
            note = agreement(model, X, predicted, expected)
            yield Row(
                f"linear{part}", f"{datasets.title(name, X, y)}, C = {C}", fit, peer_fit, note
            )


def grid_rows() -> Iterator[Row]:
    """On the same five folds, with the refit of the best."""
    for part, sets in GRIDS.items():
        for name, m in sets:
            X, y = datasets.scaled(name, m)
            folds, grid = stratified_folds(y, 5), grid_for(X)
            seconds, found = timed(partial(grid_search, ours(1, RBF(), y), X, y, grid, folds))
            peer_grid = {"C": grid["C"], "gamma": 0.5 / grid["kernel__sigma"] ** 2}
            # Untimed, and breaking tied votes as svmlib does. It also starts the worker processes.
            judge = theirs(1, RBF()).set_params(break_ties=True)
            expected = GridSearchCV(judge, peer_grid, cv=folds, n_jobs=2).fit(X, y).cv_results_
            apart = np.abs(found.scores.ravel() - expected["mean_test_score"]).max()
            if apart > 0.01:
                raise AssertionError(f"On {name}, two grid scores differ by {apart:.3f}.")
            title, note = datasets.title(name, X, y), f"scores within {apart:.3f}"
            for jobs in (1, 2):
                peer = GridSearchCV(theirs(1, RBF()), peer_grid, cv=folds, n_jobs=jobs)
                peer_seconds, _ = timed(partial(peer.fit, X, y))
                yield Row(f"grid, n_jobs={jobs}{part}", title, seconds, peer_seconds, note)
