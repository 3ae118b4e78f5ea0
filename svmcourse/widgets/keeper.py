"""Keeps in the notebook what the reader does with the mouse."""

from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets


class Keeper(anywidget.AnyWidget):
    """Has no view. Its browser half reads and writes the metadata of the open notebook.

    So the work goes wherever the file goes, and outlives the kernel and the cell's output.
    """

    _esm = Path(__file__).with_name("keeper.js").read_text(encoding="utf-8")

    saved = traitlets.Dict().tag(sync=True)  # what the notebook held; set by the browser
    changed = traitlets.Dict().tag(sync=True)  # what this kernel has added; None removes an entry
    sources = traitlets.Dict().tag(sync=True)  # for each shown widget, the one that has its `still`

    def recall(self, prefix: str) -> dict[str, Any]:
        """The entries whose keys start so, by the rest of their keys."""
        return {
            key.removeprefix(prefix): value
            for key, value in (self.saved | self.changed).items()
            if key.startswith(prefix) and value is not None
        }

    def keep(self, entries: dict[str, Any]) -> None:
        self.changed = self.changed | entries

    def watch(self, shown: widgets.Widget, source: widgets.Widget) -> None:
        """Save the source's latest `still`, and its `frame` if it has one, in place of `shown`."""
        self.sources = self.sources | {shown.model_id: source.model_id}


@cache
def keeper() -> Keeper:
    """A kernel serves one notebook, so it has one keeper."""
    return Keeper()
