"""A linear classifier, drawn from its w and b."""

import numpy as np
from matplotlib.axes import Axes

from svmlib.arrays import Labels, Matrix, Vector
from svmlib.primal import hinge

from . import style
from .marks import boundary, segments
from .surface import surface


def sides(ax: Axes, w: Vector, b: float, margins: bool = True) -> None:
    """The boundary of ⟨w, x⟩ + b, with each side in its class's colour."""
    boundary(ax, surface(ax, lambda X: X @ w + b, steps=2), margins)


def slacks(ax: Axes, w: Vector, b: float, X: Matrix, y: Labels) -> None:
    """Join each violator to its own margin."""
    segments(ax, X, X + np.outer(y * hinge(w, b, X, y), w / (w @ w)), style.SLACK)
