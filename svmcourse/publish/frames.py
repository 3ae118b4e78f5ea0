"""A sweep's frames, drawn by its lab's own code."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from PIL import Image

from ..labs.sweeps import sweep_picture
from ..sweeps import Sweep
from ..widgets.stage import Stage


def frames(sweep: Sweep, steps: Iterable[tuple[str, float]]) -> Iterator[tuple[str, Stage]]:
    """For each data set and value: a file name without its suffix, and the stage that shows it."""
    picture, draw = sweep_picture(sweep)
    stage = Stage(picture)
    for data, value in steps:
        stage.clear()
        draw(value, data)
        yield frame_name(sweep, data, value), stage


def frame_name(sweep: Sweep, data: str, value: float) -> str:
    return f"{sweep.name}-{data.replace(' ', '_')}-{value:g}"


def encoded(stage: Stage, dpi: float, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    Image.fromarray(stage.paint(dpi)).convert("RGB").save(file, kind, **options)
    return file.getvalue()
