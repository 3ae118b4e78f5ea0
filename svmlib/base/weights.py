"""Class weights, which become a weight for each sample."""

from typing import Any

import numpy as np

from ..arrays import Labels, Vector
from . import checks
from .settings import innermost, with_settings


def weighted_by_class(weight: Vector, class_weight: Any, classes: Labels, index: Labels) -> Vector:
    """Each sample's weight times its class's. "balanced" gives every class the same total."""
    totals = np.bincount(index, weight)
    if isinstance(class_weight, dict):
        names = classes.tolist()
        if any(n not in names for n in class_weight) and any(n not in class_weight for n in names):
            raise ValueError(f"class_weight names {list(class_weight)}, but y holds {names}.")
        factor = np.array([checks.number("class_weight", class_weight.get(n, 1), 0) for n in names])
    elif checks.one_of("Unless it is a dict, class_weight", class_weight, (None, "balanced")):
        factor = totals.mean() / np.where(totals > 0, totals, 1)
    else:
        factor = np.ones(len(classes))
    for name in classes[totals * factor == 0]:
        raise ValueError(f"Every sample of class {name} has weight 0, which removes the class.")
    return weight * factor[index]


def by_sample(
    classifier: Any, sample_weight: Any, classes: Labels, index: Labels
) -> tuple[Any, Vector | None]:
    """A scheme's classifier, and the samples' weights.

    A class_weight={label: weight} anywhere inside it speaks of y's labels, and not of the ±1 that
    the classifier will see. So it moves out of the classifier and into the weights.
    """
    inner, weight = innermost(classifier), checks.weights(sample_weight, len(index))
    found = inner.get_params(deep=True) if hasattr(inner, "get_params") else {}
    names = [name for name in found if "class_weight" in name and isinstance(found[name], dict)]
    if not names:
        return classifier, None if sample_weight is None else weight
    if index.ndim > 1 or len(names) > 1:
        raise ValueError('With multilabel data, or twice, class_weight must be None or "balanced".')
    weight = weighted_by_class(weight, found[names[0]], classes, index)
    return with_settings(classifier, {names[0]: None}), weight
