"""How a notebook stores the course's widgets: each as a still, under a note on how to wake it."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

Output = dict[str, Any]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
STILLS = "svmcourse_stills"  # under this key, the browser hands over what it shows at a save
STILL = "svmcourse_still"  # marks a widget's output as ours, and holds its caption; None: no note
NOTE = "svmcourse_note"  # marks the note above a still, and holds that caption
WAKE = "To wake it, choose <i>Run → Run All Cells</i>."
LOOK = "margin: 0; padding: 0.3em 0.8em; border-left: 6px solid #999999; white-space: pre-wrap"


def still(data: dict[str, Any], caption: str = "", metadata: Any = None) -> Output:
    """What stands for a widget where there is no kernel. The caption is plain text."""
    return {"data": data, "metadata": (metadata or {}) | {STILL: caption}}


def note(caption: str) -> Output:
    words = f"<b>This is a still.</b> {WAKE}\n{html.escape(caption)}".strip()
    text = f'<p class="tex2jax_ignore mathjax_ignore" style="{LOOK}">{words}</p>'
    return {"output_type": "display_data", "data": {"text/html": text}, "metadata": {NOTE: caption}}


def is_note(output: Output) -> bool:
    return NOTE in output.get("metadata", {})


def store_stills(notebook: dict[str, Any]) -> None:
    """Put, in place, a still for each of the course's widgets. The reader's own widgets stay."""
    latest = notebook["metadata"].pop(STILLS, {})
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [new for old in cell["outputs"] for new in stilled(old, latest)]
    if state := notebook["metadata"].get("widgets", {}).get(WIDGET_STATE):
        views = [
            output.get("data", {}).get(WIDGET_VIEW)
            for cell in notebook["cells"]
            for output in cell.get("outputs", [])
        ]
        state["state"] = needed(state["state"], views)
        if not state["state"]:
            del notebook["metadata"]["widgets"]


def stilled(output: Output, latest: dict[str, Output]) -> Iterator[Output]:
    if STILL in output.get("metadata", {}) and (view := output["data"].pop(WIDGET_VIEW, None)):
        output = output | latest.get(view["model_id"], {})
        if (caption := output["metadata"].pop(STILL)) is not None:
            yield note(caption)
    yield output


def needed(models: dict[str, Any], views: list[Any]) -> dict[str, Any]:
    """The widget models that these views show, those that they refer to, and links among them."""

    def named_in(value: Any) -> set[str]:
        return models.keys() & re.findall(r'"(?:IPY_MODEL_)?([\w-]+)"', json.dumps(value))

    found: set[str] = set()
    new = named_in(views)
    while new:
        found |= new
        new = named_in([models[key] for key in new]) - found
    links = {key for key, model in models.items() if model["model_name"].endswith("LinkModel")}
    found |= {key for key in links if named_in(models[key]) <= found}
    return {key: model for key, model in models.items() if key in found}
