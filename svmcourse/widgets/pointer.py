"""Pointer events in the coordinates of a panel, and the usual thing to do with them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from svmlib.arrays import Matrix, Vector

REACH = 0.22  # inches: how near to a point a press must be to catch it


@dataclass(frozen=True)
class Pointer:
    kind: str  # "down", "move" (while pressed) or "up"
    ax: Axes  # the panel in which the press began
    path: Matrix  # the positions since the last event, kept inside the panel

    @property
    def xy(self) -> Vector:
        return self.path[-1]

    def nearest(self, X: Matrix) -> int | None:
        """The row of X under the pointer, if there is one."""
        inches = self.ax.transData - self.ax.figure.dpi_scale_trans
        distance = np.linalg.norm(inches.transform(X) - inches.transform(self.xy), axis=1)
        return int(distance.argmin()) if len(X) and distance.min() <= REACH else None


@dataclass
class Drag:
    """A pointer handler that lets the reader move the rows of X, in place, on the given panels."""

    X: Matrix
    axes: Sequence[Axes]
    held: int | None = None

    def __call__(self, pointer: Pointer) -> None:
        if pointer.kind == "down":
            self.held = pointer.nearest(self.X) if pointer.ax in self.axes else None
        elif pointer.kind == "up":
            self.held = None
        elif self.held is not None:
            self.X[self.held] = pointer.xy
