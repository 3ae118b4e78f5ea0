"""Cuts a search into portions that are worth fitting together, and small enough to hold."""

from collections.abc import Iterator
from typing import Any

from ..base import Kernel, innermost

SAMPLES = 100_000  # in all the fits of a portion, unless one fold has more


def portions(m: int, models: list[Any], folds: int) -> Iterator[list[tuple[int, int]]]:
    """Lists of (model, fold), by their positions. The models of a list have one kernel."""
    groups: dict[Any, list[int]] = {}
    for i, model in enumerate(models):
        groups.setdefault(fingerprint(getattr(innermost(model), "kernel", None)), []).append(i)
    for group in groups.values():
        size = max(SAMPLES // (m * len(group)), 1)
        for start in range(0, folds, size):
            yield [(i, k) for k in range(folds)[start : start + size] for i in group]


def fingerprint(kernel: Any) -> Any:
    """Equal only for kernels that are the same. `==` would overlook what a subclass adds."""
    if isinstance(kernel, Kernel):
        return type(kernel), *map(fingerprint, vars(kernel).values())
    return kernel if isinstance(kernel, int | float) else (id(kernel),)
