"""What an update writes into a notebook."""

import html

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..source import fenced
from ..stills import NOTE, is_note

BOTH = (
    "**Two versions.** An update changed the cell above, and you had changed it too. Your version "
    "is the cell below. Copy what you want to keep into the one above, and then delete yours."
)
HEADING_ID = "your-earlier-work"
HEADING = (
    "## Your earlier work\n\nAn update removed the parts of the lesson that this belonged to. "
    "It is kept here as text, so that it does not run."
)


def as_prose(cell: NotebookNode) -> NotebookNode:
    """A code cell as Markdown, with its outputs. Run All would fail on it, or wipe them."""
    if cell.cell_type != "code":
        return cell
    parts = [fenced(cell.source)]
    pictures: dict[str, dict[str, str]] = {}
    for output in cell.outputs:
        data = output.get("data", {})
        if is_note(output):
            parts.append(f"<pre>{html.escape(output.metadata[NOTE])}</pre>")
        elif kind := next((kind for kind in data if kind.startswith("image/")), None):
            pictures[name := f"picture-{len(pictures) + 1}"] = {kind: data[kind]}
            parts.append(f"![What the cell showed](attachment:{name})")
        elif "text/markdown" in data:
            parts.append(data["text/markdown"])
        elif text := output.get("text") or data.get("text/plain"):
            parts.append(fenced(text, "text"))
    return new_markdown_cell("\n\n".join(parts), attachments=pictures)
