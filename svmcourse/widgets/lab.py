"""The Lab: controls, a picture, and the wiring between them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from threadpoolctl import ThreadpoolController

from svmlib import ConvergenceWarning

from ..plots.picture import STORED_DPI, Bundle, Picture
from ..stills import STILL, Output, still
from .controls import setting
from .keeper import keeper
from .pointer import Pointer
from .screen import Screen
from .stage import Stage

BLAS = ThreadpoolController()
DPI_RANGE = 100, 220


class Lab(widgets.VBox):
    """Calls `draw` with the controls' values, by name, whenever one of them changes.

    What `picture` already holds stays; what `draw` adds lasts for one frame. If `draw` raises,
    the lab shows what was drawn so far and the error as a sentence, and keeps working.
    `on_pointer` is told of presses and drags on the picture, and a redraw follows each.
    """

    def __init__(
        self,
        picture: Picture,
        draw: Callable[..., object],
        on_pointer: Callable[[Pointer], object] | None = None,
        **controls: widgets.Widget,
    ) -> None:
        self.picture, self.controls = picture, controls
        self.error: Exception | None = None
        self._draw, self._on_pointer, self._stage = draw, on_pointer, Stage(picture)
        self._pressed: Axes | None = None
        self._busy = False
        self.screen = Screen(
            description=picture.description,
            aspect=picture.get_figwidth() / picture.get_figheight(),
            touchable=on_pointer is not None,
        )
        bar = widgets.HBox(list(controls.values()))
        bar.add_class("svm-controls")
        super().__init__([bar, self.screen])
        for control in controls.values():
            if isinstance(control, widgets.Button):
                control.on_click(self.redraw)
            else:
                control.observe(self.redraw, "value")
        self.screen.observe(self.redraw, "pixels")
        self.screen.on_msg(lambda _, event, __: self.point(event["kind"], event["path"]))
        self.redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: c.value for name, c in self.controls.items() if c.has_trait("value")}

    def set(self, **values: Any) -> None:
        """Move several controls, and draw one frame."""
        with self.one_frame():
            for name, value in values.items():
                self.controls[name].value = value

    @contextmanager
    def one_frame(self) -> Iterator[None]:
        """Draw once after the block, however many controls it moves."""
        was_busy, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = was_busy
            self.redraw()

    def redraw(self, _: object = None) -> None:
        if self._busy:
            return
        self._busy = True  # `draw` may move controls itself
        try:
            message = self._compose()
            with self.screen.hold_sync():
                self.screen.show(self.pixels(), message)
                self.screen.still = self._words(message)
        finally:
            self._busy = False

    def pixels(self, dpi: float | None = None) -> np.ndarray:
        """The current frame, by default as fine as the reader's screen."""
        fitting = np.clip(self.screen.pixels / self.picture.get_figwidth(), *DPI_RANGE)
        return self._stage.paint(dpi or float(fitting))

    def point(self, kind: str, path: Any) -> None:
        """Handle a pointer event. Its positions are fractions of the picture's width and height."""
        path = self.picture.transFigure.transform(np.array(path, dtype=float))
        if kind == "down":
            under = (ax for ax in self.picture.axes if ax.bbox.contains(*path[-1]))
            self._pressed = next((ax for ax in under if ax.get_visible()), None)
        with self.one_frame():
            if (ax := self._pressed) and self._on_pointer:
                inside = np.clip(path, ax.bbox.min, ax.bbox.max)
                self._on_pointer(Pointer(kind, ax, ax.transData.inverted().transform(inside)))

    def _compose(self) -> str:
        """Run `draw`, and return what the reader should be told about it."""
        self._stage.clear()
        self.error = None
        # The matrices are small, and idle BLAS threads would take a core from the browser.
        with BLAS.limit(limits=1), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ConvergenceWarning)
            try:
                self._draw(**self.values)
            except Exception as error:
                self.error = error
                cause = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
                return f"{cause}{error}"
        return str(caught[0].message) if caught else ""

    def _words(self, message: str) -> Output:
        """All of the lab's still but the picture: it has no controls, so a caption gives them."""
        settings = " · ".join(filter(None, map(setting, self.controls.values())))
        data = {"text/plain": f"Lab: {self.picture.description} {message}".strip()}
        return still(data, f"{settings}\n{message}".strip(), {"image/jpeg": self.picture.look})

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        """The live widget, and a still of it for readers without a kernel."""
        data, metadata = self.picture.bundle(self.pixels(STORED_DPI))
        words = self.screen.still
        keeper().watch(self, self.screen)
        data = super()._repr_mimebundle_(**options) | data | words["data"]
        return data, metadata | {STILL: words["metadata"][STILL]}

    def __repr__(self) -> str:
        return f"Lab({self.picture.description!r})"
