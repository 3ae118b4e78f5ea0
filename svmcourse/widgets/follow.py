"""A point that jumps to the pointer."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from svmlib.arrays import Vector

from .pointer import Pointer


def follow(point: Vector, ax: Axes, step: float) -> Callable[[Pointer], None]:
    """A pointer handler that puts the point where the reader presses, on a grid of this step."""

    def move(pointer: Pointer) -> None:
        if pointer.ax is ax:
            point[:] = np.round(np.round(pointer.xy / step) * step, 10)

    return move
