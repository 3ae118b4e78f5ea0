"""Turns a committed notebook into the source of its web page."""

import re
from itertools import filterfalse
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_output

from ..labs.sweeps import sweep_picture
from ..stills import is_note
from ..sweeps import LEVELS, SWEEPS, Sweep
from .player import CHOICES, player

STILL = '<p class="svm-still">A still of the lab. In the notebook it is live.</p>'
SWEEP_BY_TEXT = {f"Lab: {sweep_picture(sweep)[0].description}": sweep for sweep in SWEEPS}


def write_page(path: Path, source: Path) -> set[Sweep]:
    """Returns the sweeps whose frames the page needs."""
    notebook = nbformat.read(path, as_version=4)
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell in prose[1:]:  # a page has one title
        cell.source = re.sub(r"\A# ", "## ", cell.source)
    sweeps = set()
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            sweeps |= adapt_labs(cell, f"data-{number}")
            describe_pictures(cell)
    nbformat.write(notebook, source / path.name)
    return sweeps


def adapt_labs(cell: NotebookNode, group: str) -> set[Sweep]:
    """A sweep becomes a player. Any other lab is marked as a still."""
    outputs, sweeps = [], set()
    for output in filterfalse(is_note, cell.outputs):  # a page cannot be woken
        text = output.get("data", {}).get("text/plain", "")
        if sweep := SWEEP_BY_TEXT.get(text):
            shown = next((data for data in CHOICES if f'"{data}"' in cell.source), LEVELS[-1])
            outputs.append(as_output(player(sweep, shown, f"{group}-{sweep.name}")))
            sweeps.add(sweep)
        else:
            outputs += [output, as_output(STILL)] if text.startswith("Lab: ") else [output]
    cell.outputs = outputs
    return sweeps


def describe_pictures(cell: NotebookNode) -> None:
    """MyST-NB takes a picture's description from its cell."""
    looks = (output.get("metadata", {}).get("image/png", {}) for output in cell.outputs)
    if descriptions := [look["alt"] for look in looks if "alt" in look]:
        cell.metadata["mystnb"] = {"image": {"alt": " ".join(descriptions)}}


def jupyter_anchor(heading: str) -> str:
    """What a notebook's link to this heading has after its #."""
    return heading.replace(" ", "-")


def as_output(html: str) -> NotebookNode:
    return new_output("display_data", {"text/html": html})
