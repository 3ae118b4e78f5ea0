"""A sweep that slides in a web page, through frames that were drawn beforehand."""

import html
import json
from itertools import product
from pathlib import Path

from ..labs.sweeps import ALL
from ..sweeps import LEVELS, Sweep
from .frames import encoded, frame_name, frames

CHOICES = (*LEVELS, ALL)
DPI = 150


def write_frames(sweep: Sweep, static: Path) -> None:
    for name, stage in frames(sweep, product(CHOICES, sweep.values)):
        (static / f"{name}.webp").write_bytes(encoded(stage, DPI, "webp", quality=88, method=1))


def player(sweep: Sweep, shown: str, group: str) -> str:
    """The HTML that static/sweeps.js brings to life. `group` is unique on its page."""

    def files(data: str) -> list[str]:
        return [f"_static/{frame_name(sweep, data, value)}.webp" for value in sweep.values]

    values = [f"{value:g}" for value in sweep.values]
    buttons = "".join(
        f'<label><input type="radio" name="{group}" value="{data}" data-frames="'
        f'{attribute(files(data))}"{" checked" * (data == shown)}> {data}</label>'
        for data in CHOICES
    )
    return f"""<div class="svm-sweep" data-title="{sweep.title}" data-symbol="{sweep.symbol}"
data-values="{attribute(values)}">
<div class="svm-sweep-controls">
<label>{sweep.symbol} <input type="range" max="{len(values) - 1}" value="0"></label>
<output>{values[0]}</output>
<button type="button">play</button>
<span role="radiogroup" aria-label="data">data {buttons}</span>
</div>
<img src="{files(shown)[0]}" alt="{sweep.title}">
<p class="svm-still">In the notebook the slider can also slide freely, beyond these values.</p>
</div>"""


def attribute(words: list[str]) -> str:
    return html.escape(json.dumps(words))
