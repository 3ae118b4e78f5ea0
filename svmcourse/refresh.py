"""Re-executes notebooks and stores them in the form in which they are committed."""

import copy
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from .server import OwnPython
from .stills import drop_widgets

TIMING = "nbval-ignore-output"  # the tag of a cell that prints timings
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> bool:
    """Run the notebook, and rewrite it if more than its timings changed. Returns whether."""
    stored = nbformat.read(path, as_version=4)
    fresh = copy.deepcopy(stored)
    NotebookClient(
        fresh,
        km=AsyncKernelManager(kernel_spec_manager=OwnPython()),
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute(cleanup_kc=True)
    clean(fresh)
    changed = without_timings(fresh) != without_timings(stored)
    if changed:
        nbformat.write(fresh, path)
    return changed


def clean(notebook: NotebookNode) -> None:
    drop_widgets(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}


def without_timings(notebook: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if TIMING in cell.metadata.get("tags", []):
            cell.outputs = [output.output_type for output in cell.outputs]
    return notebook
