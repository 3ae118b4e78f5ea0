"""From pen strokes to a sample like those of `datasets.digits()`.

Those digits were stretched to about 20 × 32 pixels and centred in a 32 × 32 bitmap. Each of the
8 × 8 features counts the black pixels in a block of 4 × 4.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from svmlib.arrays import Matrix, Vector

SIDE = 32
BOX = np.array([16.0, 28.0])  # where the pen's centre may go: its thickness makes up the rest
MOST_STRETCH = 1.1  # a thin 1 must not be widened until its wobble fills the box
INK = 313  # the black pixels of an average digit in the data set
THICKEST = 5.0  # the pen's largest radius, in pixels
FINE = 2  # strokes are traced on a grid this many times finer than the bitmap
PIXELS = np.argwhere(np.ones((SIDE, SIDE))).astype(float) + 0.5  # their centres


def as_sample(strokes: Sequence[Matrix], normalise: bool = True) -> Vector:
    """64 features. A stroke is a path of (x, y) in the unit square, with y upwards."""
    paths = fitted(strokes) if normalise else [SIDE * stroke for stroke in strokes]
    path = traced(paths)  # ‖a − b‖² = ‖a‖² − 2⟨a, b⟩ + ‖b‖²
    nearest = ((path**2).sum(axis=1) - 2 * PIXELS @ path.T).min(axis=1)
    distance = np.sqrt(np.maximum((PIXELS**2).sum(axis=1) + nearest, 0))
    # The data set's digits all hold about the same ink, so a shorter stroke gets a thicker pen.
    black = np.argsort(distance.round(6), kind="stable")[:INK]
    bitmap = np.zeros(SIDE * SIDE)
    bitmap[black] = distance[black] <= (THICKEST if normalise else 2)
    return bitmap.reshape(8, 4, 8, 4).sum(axis=(1, 3)).ravel()


def fitted(strokes: Sequence[Matrix]) -> list[Matrix]:
    """The strokes in pixels, centred and stretched to fill the box."""
    points = np.vstack(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = BOX / np.maximum(high - low, 0.01)
    scale = np.minimum(scale, [MOST_STRETCH * scale[1], 3 * scale[0]])
    return [(stroke - (low + high) / 2) * scale + SIDE / 2 for stroke in strokes]


def traced(paths: Sequence[Matrix]) -> Matrix:
    """(row, column) of points all along the paths, however far apart the mouse reported them."""
    image = Image.new("1", (FINE * SIDE, FINE * SIDE))
    for path in paths:
        corners = np.clip(FINE * np.vstack([path[:1], path]), 0, FINE * SIDE - 1).astype(int)
        ImageDraw.Draw(image).line(corners.ravel().tolist(), fill=1)
    return (np.argwhere(np.asarray(image)[::-1]) + 0.5) / FINE


def slanted(X: Matrix, lean: float) -> Matrix:
    """Each digit with its top row moved `lean` pixels to the right, and its bottom row left."""
    moves, column = np.linspace(lean, -lean, 8), np.arange(8)
    # share[row, old column, new column]: ink that lands between two pixels is split between them
    share = np.maximum(0, 1 - abs(column[:, None] + moves[:, None, None] - column))
    return np.einsum("mro,ron->mrn", X.reshape(-1, 8, 8), share).reshape(-1, 64)
