"""Paints a figure's fixed parts once, and only what changes in each frame."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..plots import Picture

KEPT, THUMBNAIL_DPI = 6, 25  # all but the stages painted last shrink their buffers to this
CAPTIONS = 600  # the most texts whose pixels a stage remembers
RECENT: list["Stage"] = []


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
        self._captions: dict[Any, Any] = {}

    def clear(self) -> None:
        """Remove the last frame's artists."""
        for artist in self._actors():
            artist.remove()

    def paint(self, dpi: float) -> np.ndarray:
        """The current frame as RGBA pixels, valid until the next call."""
        # Widgets are never freed, so a cell that is run again and again must not pile up buffers.
        RECENT[:] = [*(stage for stage in RECENT if stage is not self), self]
        if len(RECENT) > KEPT:
            RECENT.pop(0)._paint(THUMBNAIL_DPI)
        return self._paint(dpi)

    def _paint(self, dpi: float) -> np.ndarray:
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
            if type(artist) is Text and artist.get_visible():
                self._write(artist, shown)
            else:
                self.picture.draw_artist(artist)
        return np.asarray(self.picture.agg.buffer_rgba())

    def _write(self, text: Text, panels: list[Axes]) -> None:
        """Type is slow to set. Outside the panels, the same words give the same pixels again."""
        x, y = text.get_transform().transform(text.get_unitless_position())
        key = x, y, text.get_text(), hash(text.get_fontproperties()), str(text.get_color())
        if key in self._captions:
            self.picture.agg.restore_region(self._captions[key])
            return
        self.picture.draw_artist(text)
        if text.get_text().strip() and not any(ax.bbox.contains(x, y) for ax in panels):
            box = text.get_window_extent().padded(1)
            if len(self._captions) < CAPTIONS and not any(box.overlaps(ax.bbox) for ax in panels):
                self._captions[key] = self.picture.agg.copy_from_bbox(box)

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
        self._captions.clear()

    def _artists(self) -> list[Artist]:
        return [a for part in (self.picture, *self.picture.axes) for a in part.get_children()]

    def _actors(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._scenery]
