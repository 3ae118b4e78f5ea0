"""The sweeps' slides, as one PDF and as images."""

import io
from itertools import chain
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from ..sweeps import SWEEPS
from .frames import encoded, frames
from .output import Output

PDF = "sweeps.pdf"
DPI = 192  # 1920 pixels wide


def write_slides(folder: Path) -> int:
    """Returns the number of slides. Other files in the folder are left alone."""
    output = Output(folder, ".svmcourse-slides")
    output.refuse_foreign([PDF])
    images, pdf = {}, io.BytesIO()
    slides = chain.from_iterable(frames(sweep, sweep.slides) for sweep in SWEEPS)
    with PdfPages(pdf, metadata={"Title": "The SVM as C and σ change"}) as pages:
        for number, (name, stage) in enumerate(slides, 1):
            images[f"{number:02}-{name}.png"] = encoded(stage, DPI, "png", compress_level=3)
            pages.savefig(stage.picture, dpi=DPI)
    output.write({PDF: pdf.getvalue()} | images)
    return len(images)
