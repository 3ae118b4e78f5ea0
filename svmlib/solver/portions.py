"""Cuts a search into portions that are worth fitting together, and small enough to hold."""

from collections.abc import Iterator
from typing import Any

from ..base import Kernel, innermost, with_settings
from ..base.kernel import Function
from ..base.settings import all_settings
from .gram import WHOLE, Gram
from .problem import KernelMachine

SAMPLES = 100_000  # in all the fits of a portion, unless one fold has more


def portions(
    X: Any, models: list[Any], folds: int, precomputed: Kernel
) -> Iterator[tuple[Any, dict[int, Any], range]]:
    """The samples, models with one kernel by their positions, and some folds' numbers."""
    groups: dict[Any, dict[int, Any]] = {}
    for i, model in enumerate(models):
        groups.setdefault(fingerprint(getattr(innermost(model), "kernel", None)), {})[i] = model
    for group in groups.values():
        samples, inner = X, innermost(first := next(iter(group.values())))
        scaled = any(name.endswith("model") for name in all_settings(first))
        if isinstance(inner, KernelMachine) and len(X) <= WHOLE and not scaled:
            K = Gram(inner.get_params()["kernel"], X)
            if K.X.ndim == 1 or isinstance(K.kernel, Function):  # too slow to compute twice
                samples = K.whole
                group = {i: with_settings(m, {"kernel": precomputed}) for i, m in group.items()}
        size = max(SAMPLES // (len(X) * len(group)), 1)
        for start in range(0, folds, size):
            yield samples, group, range(folds)[start : start + size]


def fingerprint(kernel: Any) -> Any:
    """Equal only for kernels that are the same. `==` would overlook what a subclass adds."""
    if isinstance(kernel, Kernel):
        return type(kernel), *map(fingerprint, vars(kernel).values())
    return kernel if isinstance(kernel, int | float) else (id(kernel),)
