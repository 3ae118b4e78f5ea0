"""Many fits on the same samples. A multiclass scheme and a search are each a list of such tasks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..arrays import Indices, Vector
from .settings import clone, written_for
from .subsets import subset


class Task(NamedTuple):
    """Fit a copy of `model` on the samples `rows`, which have this y and these weights."""

    model: Any
    rows: Indices
    y: Any
    weight: Vector | None = None


@dataclass(frozen=True)
class Always:
    """Stands in for the classifier of a label that every training sample has, or none has."""

    answer: float

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> None:
        """There is nothing to learn."""

    def predict(self, X: Any) -> list[float]:
        return [self.answer] * len(X)


def fit_all(X: Any, tasks: Sequence[Task]) -> Iterable[Any]:
    """The fitted models, which all have one kernel. A class with a `fit_all` gets them at once."""
    kind, *others = {type(task.model) for task in tasks}
    if not others and written_for(kind, "fit_all", "fit"):
        return kind.fit_all(X, tasks)
    return (fit_one(m, subset(m, X, rows, rows), y, weight) for m, rows, y, weight in tasks)


def fit_one(model: Any, X: Any, y: Any, weight: Any) -> Any:
    """A fitted copy of the model."""
    fresh, keyword = clone(model), ""
    while steps := getattr(model, "steps", None):  # a Pipeline wants to be told which step
        name, model = steps[-1]
        keyword += f"{name}__"
    fresh.fit(X, y, **({} if weight is None else {f"{keyword}sample_weight": weight}))
    return fresh
