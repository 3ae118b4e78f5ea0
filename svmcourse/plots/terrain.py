"""A function of two variables, drawn as a map."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from svmlib.arrays import Vector

from . import style
from .marks import fill
from .surface import Surface

OUTLINE = {"edgecolor": style.GREY, "linewidth": 0.4}


def terrain(ax: Axes, f: Surface, levels: Vector) -> None:
    """A map of f with contour lines: the darker, the higher."""
    edges = pairwise([*levels, np.inf])
    for (low, high), depth in zip(edges, np.linspace(0.05, 0.75, len(levels)), strict=True):
        fill(ax, f, low, high, facecolor=style.tint(style.SKY, depth), **OUTLINE)
