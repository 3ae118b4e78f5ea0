"""The widget that shows a lab's frames in the browser and reports the pointer."""

import io
from pathlib import Path

import anywidget
import numpy as np
import traitlets
from PIL import Image


class Screen(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("screen.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("screen.css").read_text(encoding="utf-8")

    description = traitlets.Unicode().tag(sync=True)
    aspect = traitlets.Float(2).tag(sync=True)
    touchable = traitlets.Bool().tag(sync=True)
    frame = traitlets.Bytes().tag(sync=True)
    serial = traitlets.Int().tag(sync=True)  # counts frames, even those that look the same
    message = traitlets.Unicode().tag(sync=True)
    still = traitlets.Dict().tag(sync=True)  # what a saved notebook stores beside the frame
    pixels = traitlets.Int().tag(sync=True)  # the width on screen, set by the browser

    def show(self, pixels: np.ndarray, message: str) -> None:
        """Send one frame. JPEG encodes several times faster than PNG."""
        height, width, _ = pixels.shape
        image = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
        file = io.BytesIO()
        image.save(file, "jpeg", quality=88, subsampling=0)
        with self.hold_sync():
            self.frame, self.message, self.serial = file.getvalue(), message, self.serial + 1
