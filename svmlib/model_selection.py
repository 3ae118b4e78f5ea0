"""Judge a model on samples that it has not seen, and choose its settings by that."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from .arrays import Matrix, Vector
from .base import (
    Split,
    Task,
    checks,
    fit_all,
    paired,
    subset,
    take,
    training_samples,
    with_settings,
)
from .scaling import Scaled
from .solver.portions import portions
from .splits import folds_for

Metric = Callable[[Any, Any], float] | None
Progress = Callable[[range], Iterable[Any]] | None


def held_out_score(model: Any, X: Any, y: Any, split: Split, metric: Metric) -> float:
    """Score a model, fitted on one part of the split, on the other part."""
    train, test = split
    X_test, y_test = subset(model, X, test, train), take(y, test)
    score = metric(y_test, model.predict(X_test)) if metric else model.score(X_test, y_test)
    if np.ndim(score):
        raise ValueError('metric must give one number. Try partial(f1, average="macro").')
    return score


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    folds: Any = 5,
    *,
    scale: bool = False,
    seed: int = 0,
    metric: Metric = None,
    progress: Progress = None,
) -> Vector:
    """The `held_out_score` of each fold. The model that you pass is left as it is."""
    model = Scaled(model) if scale else model
    return score_table([model], X, y, folds, seed, metric, progress)[0]


@dataclass(frozen=True, eq=False)
class Search:
    """What `grid_search` found. Of equally good settings, the best is the first in the grid."""

    best_settings: dict[str, Any]
    best_score: float
    best_model: Any  # refitted on all samples; it does its own scaling, if that was asked for
    grid: dict[str, list[Any]] = field(repr=False)
    scores: Matrix = field(repr=False)  # the mean over the folds; an axis for each name in the grid
    fold_scores: Matrix = field(repr=False)  # the same, with a last axis for the folds


def grid_search(
    model: Any,
    X: Any,
    y: Any,
    grid: dict[str, Any],
    folds: Any = 5,
    *,
    scale: bool = False,
    seed: int = 0,
    metric: Metric = None,
    progress: Progress = None,
) -> Search:
    """Cross-validate each combination in a grid such as {"C": [1, 10], "kernel__sigma": [1]}."""
    model, grid = Scaled(model) if scale else model, checks.listed(grid)
    choices = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    models = [with_settings(model, choice) for choice in choices]
    table = score_table(models, X, y, folds, seed, metric, progress)
    means = table.mean(axis=1)
    if np.isnan(means).all():
        raise ValueError(
            "Every setting's score is undefined on some fold, as R² is on a single sample. "
            "Use fewer folds, or a metric such as minus the squared error."
        )
    best = np.isclose(means, np.nanmax(means), rtol=1e-12, atol=0).argmax()
    models[best].fit(X, y)
    table = table.reshape(*map(len, grid.values()), -1)
    return Search(choices[best], float(means[best]), models[best], grid, table.mean(axis=-1), table)


def score_table(
    models: list[Any], X: Any, y: Any, folds: Any, seed: int, metric: Metric, progress: Progress
) -> Matrix:
    """Held-out scores on the same folds: a row per model, a column per fold."""
    if metric is not None and not callable(metric):
        raise ValueError(f"metric must be a function such as accuracy, not {metric!r}.")
    X, y = paired(training_samples(models[0], X), y)
    splits = folds_for(models[0], y, folds, seed)
    table = np.empty((len(models), len(splits)))
    bar = iter((progress or iter)(range(table.size)))
    next(bar)
    for cells in portions(len(X), models, len(splits)):
        tasks = [Task(models[i], splits[k][0], take(y, splits[k][0])) for i, k in cells]
        for (i, k), fitted in zip(cells, fit_all(X, tasks), strict=True):
            table[i, k] = held_out_score(fitted, X, y, splits[k], metric)
            next(bar, None)
    return table
