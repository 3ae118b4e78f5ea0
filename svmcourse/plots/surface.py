"""A function's values on a grid that covers a panel."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from svmlib import Linear
from svmlib.arrays import Matrix, Vector


class Surface(NamedTuple):
    xs: Vector
    ys: Vector
    values: Matrix  # values[row, column] is f at (xs[column], ys[row])


def grid(ax: Axes, steps: int) -> tuple[Vector, Vector]:
    return np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps)


def surface(ax: Axes, model: Any, steps: int = 100) -> Surface:
    """Of a classifier's decision function, or of any function of the rows of X."""
    if isinstance(model, Surface):
        return model
    flat = isinstance(getattr(model, "kernel", None), Linear)  # the corners fix a plane
    xs, ys = grid(ax, 2 if flat else steps)
    X = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    f = getattr(model, "decision_function", model)
    return Surface(xs, ys, np.reshape(f(X), (len(ys), len(xs))))


def bumps(ax: Axes, centres: Matrix, heights: Vector, sigma: float, b: float = 0) -> Surface:
    """Of Σ heightᵢ exp(−‖x − centreᵢ‖² / 2σ²) + b, on a grid fine enough for this σ.

    Each bump is a function of x₁ times a function of x₂, so the grid is one matrix product.
    """
    xs, ys = grid(ax, int(np.clip(4 * np.ptp(ax.get_xlim()) / sigma, 120, 300)))
    across, up = (
        np.exp(-np.minimum(((ticks[:, None] - centre) / sigma) ** 2 / 2, 300))
        for ticks, centre in zip((xs, ys), centres.T, strict=True)
    )
    return Surface(xs, ys, (up * heights) @ across.T + b)
