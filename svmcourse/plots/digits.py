"""Many 8 × 8 digits as one image, which is quick enough to draw in every frame of a lab."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from svmlib.arrays import Matrix

from .picture import literal

SIDE, FULL_INK = 8, 16
PITCH = SIDE + 2  # a digit and the gap around it, in pixels


def sheet(ax: Axes, rows: int, columns: int) -> None:
    """Lay a panel out for this many digits. The one in row i and column j is centred on (j, i)."""
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal")
    ax.set(xticks=[], yticks=[], frame_on=False)


def digits(ax: Axes, X: Matrix, captions: Iterable[Any] = ()) -> None:
    """Draw the rows of X, as many as fit, in reading order on a panel laid out by `sheet`."""
    columns, places = round(np.ptp(ax.get_xlim())), round(np.ptp(ax.get_ylim()))
    X = np.reshape(X, (-1, SIDE * SIDE))[: places * columns]
    if len(X):
        rows = math.ceil(len(X) / columns)
        image = AxesImage(ax, extent=(-0.5, columns - 0.5, rows - 0.5, -0.5))
        image.set_data(mosaic(X, rows, columns))
        ax.add_image(image)
    for index, caption in zip(range(len(X)), captions, strict=False):
        row, column = divmod(index, columns)
        ax.text(column, row + 0.41, literal(caption), size=10, ha="center", va="top")


def mosaic(X: Matrix, rows: int, columns: int) -> np.ndarray:
    """The colours of the whole image: dark ink on pale tiles, with white between them."""
    tiles = np.full((rows * columns, PITCH, PITCH, 4), 255, dtype=np.uint8)
    ink = X.reshape(-1, SIDE, SIDE) / FULL_INK
    tiles[: len(X), 1:-1, 1:-1] = colormaps["binary"](0.06 + 0.9 * ink, bytes=True)
    return np.vstack([np.hstack(list(row)) for row in np.split(tiles, rows)])
