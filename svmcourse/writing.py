"""Writes files so that an interruption loses nothing."""

import os
import shutil
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def write_whole(path: Path, content: bytes, like: Path | None = None) -> None:
    """Write under another name first. The file keeps its permissions, or gets those of `like`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as scratch:
        with (draft := Path(scratch, path.name)).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if (model := like or path).exists():
            shutil.copymode(model, draft)
        draft.replace(path)
