"""Judge a model on samples that it has not seen, and choose its settings by that.

`folds` is a number of folds (stratified for a classifier), or your own (train, test) positions.
`scale=True` fits a Standardizer inside each fold, on its training part alone.
`metric(actual, predicted)` gives a number, higher for better. Without one, the model's own
`score` is used: accuracy for a classifier, R² for a regressor.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from .arrays import Indices, Matrix, Vector
from .estimator import clone, settings
from .inputs.subsets import subset, take, training_samples, wrapped
from .scaling import Scaled
from .sharing import searches
from .splits import folds_for, paired

Metric = Callable[[Any, Any], float] | None
Progress = Callable[[range], Iterable[Any]] | None


def held_out_score(
    model: Any, X: Any, y: Any, train: Indices, test: Indices, metric: Metric = None
) -> float:
    """Fit a fresh copy of the model on the samples `train`, and score it on the samples `test`."""
    fresh = clone(model)
    fresh.fit(subset(model, X, train, train), take(y, train))
    X_test, y_test = subset(model, X, test, train), take(y, test)
    return metric(y_test, fresh.predict(X_test)) if metric else fresh.score(X_test, y_test)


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
    """Cross-validate every combination in a grid such as {"C": [1, 10], "kernel__sigma": [1, 2]}.

    The same names reach the SVC inside OneVsOne and the like. `progress=tqdm` shows a bar.
    """
    model, grid = Scaled(model) if scale else model, listed(grid)
    choices = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    models = [with_settings(model, choice) for choice in choices]
    table = score_table(models, X, y, folds, seed, metric, progress)
    means = table.mean(axis=1)
    best = np.nanargmax(np.isclose(means, np.nanmax(means), rtol=1e-12, atol=0))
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
    if searches.applies(models, X, y):  # the same scores, sooner
        results = searches.scores(models, X, y, splits, metric)
    else:
        results = (
            (i, k, held_out_score(model, X, y, train, test, metric))
            for i, model in enumerate(models)
            for k, (train, test) in enumerate(splits)
        )
    table = np.empty((len(models), len(splits)))
    for _ in (progress or iter)(range(table.size)):
        i, k, score = next(results)
        if np.ndim(score):
            raise ValueError('metric must give one number. Try partial(f1, average="macro").')
        table[i, k] = score
    return table


def with_settings(model: Any, choice: dict[str, Any]) -> Any:
    """An unfitted copy. A setting that a wrapper lacks goes to the model inside it."""
    return clone(model, **{full_name(model, name): value for name, value in choice.items()})


def full_name(model: Any, name: str) -> str:
    inside = wrapped(model)
    if inside is None or name.partition("__")[0] in settings(model):
        return name
    return f"{inside}__{full_name(getattr(model, inside), name)}"


def listed(grid: Any) -> dict[str, list[Any]]:
    """The grid, with a list of one or more values under each name."""
    if not isinstance(grid, dict) or not grid:
        raise ValueError(f'grid must be a dict such as {{"C": [1, 10]}}, not {grid!r}.')
    lists = {}
    for name, values in grid.items():
        lists[name] = list(values) if np.iterable(values) and not isinstance(values, str) else []
        if not lists[name]:
            raise ValueError(f"grid[{name!r}] must be a list of values to try, not {values!r}.")
        lists[name] = [v.item() if isinstance(v, np.generic) else v for v in lists[name]]
    return lists
