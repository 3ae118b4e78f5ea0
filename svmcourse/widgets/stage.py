"""Paints a figure's fixed parts once, and only what changes in each frame."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist

from ..plots import Picture


class Stage:
    """What the picture holds when the stage is made is scenery. What comes later is one frame's.

    Panel titles may change freely. Changing a panel's limits, axis labels or visibility, or the
    legend's words, works too, but repaints the scenery, which is slow.
    """

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._scenery = set(self._artists())
        self._painted_for: Any = None
        self._backdrop: Any = None

    def clear(self) -> None:
        """Remove the last frame's artists."""
        for artist in self._actors():
            artist.remove()

    def paint(self, dpi: float) -> np.ndarray:
        """The current frame as RGBA pixels, valid until the next call."""
        shown = [ax for ax in self.picture.axes if ax.get_visible()]
        actors = sorted(self._actors(), key=Artist.get_zorder) + [ax.title for ax in shown]
        views = [(ax, ax.axis(), ax.get_xlabel(), ax.get_ylabel()) for ax in shown]
        keys = [text.get_text() for legend in self.picture.legends for text in legend.texts]
        if (dpi, views, keys) != self._painted_for:
            self._paint_scenery(dpi, actors)
            self._painted_for = dpi, views, keys
        self.picture.agg.restore_region(self._backdrop)
        framed = [ax for ax in shown if ax.axison and ax.get_frame_on()]
        spines = [spine for ax in framed for spine in ax.spines.values()]
        for artist in actors + spines:
            self.picture.draw_artist(artist)
        return np.asarray(self.picture.agg.buffer_rgba())

    def _paint_scenery(self, dpi: float, actors: list[Artist]) -> None:
        picture = self.picture
        picture.set_dpi(dpi)
        if layout := picture.get_layout_engine():  # once only, so that the panels never move
            layout.execute(picture)
            picture.set_layout_engine("none")
        hidden = [artist for artist in actors if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        picture.agg.draw()
        for artist in hidden:
            artist.set_visible(True)
        self._backdrop = picture.agg.copy_from_bbox(picture.bbox)

    def _artists(self) -> list[Artist]:
        return [a for part in (self.picture, *self.picture.axes) for a in part.get_children()]

    def _actors(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._scenery]
