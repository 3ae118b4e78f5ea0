"""The plane, divided among several classes."""

import numpy as np
from matplotlib.axes import Axes

from . import style
from .marks import fill
from .surface import Surface


def leads(scores: Surface) -> list[Surface]:
    """For each class, by how much its score beats the best of the others."""
    second, first = np.moveaxis(np.sort(scores.values)[..., -2:], -1, 0)
    columns = np.moveaxis(scores.values, -1, 0)
    return [scores.showing(s - np.where(s == first, second, first)) for s in columns]


def paint(ax: Axes, regions: list[Surface]) -> None:
    """Each class's colour, where its surface is positive."""
    for region, colour in zip(regions, style.COLOURS, strict=False):
        fill(ax, region, 0, np.inf, facecolor=style.tint(colour))
