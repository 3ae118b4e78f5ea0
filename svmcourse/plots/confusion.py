"""A confusion matrix as a table of cells: right answers in green, mistakes in red."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib.arrays import Indices

from . import style
from .picture import literal

RIGHT: style.Style = {
    "linestyle": "none",
    "marker": "s",
    "markersize": 12,
    "color": style.tint(style.GREEN, 0.45),
}
WRONG: style.Style = RIGHT | {"color": style.tint(style.RED, 0.45)}
LEGEND = {"right (the diagonal)": RIGHT, "wrong": WRONG}


def confusion(ax: Axes, counts: Indices, classes: Iterable[Any]) -> None:
    """Draw counts[actual, predicted]. The cell in row i and column j is centred on (j, i).

    The type shrinks to fit the cells. Give the panel a quarter of an inch for each class.
    """
    N, names = len(counts), [literal(label) for label in classes]
    width, height = 72 * np.asarray(ax.bbox.size) / ax.figure.dpi
    cell = 0.9 * min(width, height) / N  # in points
    size = min(11, 0.75 * cell)
    upright = 0.62 * size * max(map(len, names)) < cell
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(N), names, size=size, **{} if upright else slant)
    ax.set_yticks(range(N), names, size=size)
    ax.set(xlim=(-0.5, N - 0.5), ylim=(N - 0.5, -0.5), aspect="equal")
    ax.set(xlabel="predicted", ylabel="actual")
    ax.tick_params(length=0)
    edges = np.arange(N + 1) - 0.5
    ax.pcolormesh(edges, edges, colours(counts), edgecolor="#E4E4E4", linewidth=0.5, zorder=0.5)
    size = min(16, 0.6 * cell, 1.3 * cell / len(str(counts.max())))
    for (row, column), count in np.ndenumerate(counts):
        if count or N <= 5:  # in a large table, the zeros would hide the few mistakes
            ax.text(column, row, str(count), size=size, ha="center", va="center_baseline")


def colours(counts: Indices) -> np.ndarray:
    """Deeper for a larger share of the row. Even a single mistake is plain to see."""
    share = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    strength = np.where(counts > 0, 0.15 + 0.45 * np.sqrt(share), 0)[..., None]
    right = np.eye(len(counts), dtype=bool)[..., None]
    full = np.where(right, style.tint(style.GREEN, 1), style.tint(style.RED, 1))
    return 1 - strength * (1 - full)
