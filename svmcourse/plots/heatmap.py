"""A grid search as a table of coloured cells. In every table, lighter is better."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from svmlib.arrays import Matrix, Vector
from svmlib.model_selection import Search

from . import style
from .marks import line
from .picture import literal

BEST: style.Style = {"color": style.INK, "linewidth": 2.2, "linestyle": (0, (1, 1))}
CHOSEN: style.Style = {"color": style.ORANGE, "linewidth": 5}


class HeatMap:
    """Lays a grid out on a panel: its first name goes up, its second (if any) across.

    The cells are equal, whatever the values. Only the layout touches the ticks, so a lab can make
    one beforehand and then `show` a new search in any frame.
    """

    def __init__(self, ax: Axes, grid: Mapping[str, Sequence[Any]]) -> None:
        self.ax, self.grid = ax, {name: list(grid[name]) for name in list(grid)[:2]}
        (up, rows), (across, columns), *_ = *self.grid.items(), ("", [""])
        self.shape = len(rows), len(columns)
        ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(-0.5, len(rows) - 0.5))
        ax.set(xlabel=symbol(across), ylabel=symbol(up))
        ax.set_xticks(range(len(columns)), map(written, columns))
        ax.set_yticks(range(len(rows)), map(written, rows))
        ax.tick_params(length=0)

    def show(self, search: Search, error: bool = False, form: str = "{:.1%}") -> None:
        """The search's scores, or with `error` 1 − score, and a frame around the best.

        If the grid has more than two names, each cell shows its best score over the others.
        """
        scores = np.fmax.reduce(search.scores.reshape(*self.shape, -1), axis=-1)
        self.paint(1 - scores if error else scores, form, lower_is_better=error)
        self.frame(search.best_settings, BEST)

    def paint(self, table: Matrix, form: str = "{:.1%}", lower_is_better: bool = False) -> None:
        """Colour each cell, and write its number in it."""
        shortfall = table - np.nanmin(table) if lower_is_better else np.nanmax(table) - table
        # The root spreads out the good cells, which are the ones to choose between.
        darkness = np.sqrt(shortfall / (np.nanmax(shortfall) or 1))
        edges = (np.arange(n + 1) - 0.5 for n in self.shape[::-1])
        self.ax.pcolormesh(*edges, darkness, cmap=colormaps["Purples"], vmin=0, vmax=1, zorder=0.5)
        for (row, column), number in np.ndenumerate(table):
            colour = "white" if darkness[row, column] > 0.62 else style.INK
            text = form.format(number).replace("-", "−")
            self.ax.text(column, row, text, color=colour, size=10, ha="center", va="center")

    def frame(self, settings: Mapping[str, Any], look: style.Style = CHOSEN) -> None:
        """Draw a frame around the cell with these settings."""
        row, column, *_ = *(values.index(settings[name]) for name, values in self.grid.items()), 0
        corners = 0.47 * np.array([[-1, 1, 1, -1, -1, 1], [-1, -1, 1, 1, -1, -1]])
        line(self.ax, column + corners[0], row + corners[1], look)

    def settings_at(self, xy: Vector) -> dict[str, Any]:
        """The settings of the cell at this point of the panel."""
        cell = np.clip(np.rint(xy[::-1]).astype(int), 0, np.subtract(self.shape, 1))
        return {name: values[i] for (name, values), i in zip(self.grid.items(), cell, strict=False)}


def symbol(name: str) -> str:
    """A setting's name as the course writes it: kernel__sigma is σ."""
    last = name.rpartition("__")[2]
    return {"sigma": "σ", "epsilon": "ε", "nu": "ν", "tau": "τ"}.get(last, last)


def written(value: Any) -> str:
    if isinstance(value, Real):
        return f"{float(f'{float(value):.3g}'):g}".replace("inf", "∞").replace("-", "−")
    return literal(value)
