"""A student's own copy of the notebooks."""

import os
import tempfile
from pathlib import Path

from .paths import NOTEBOOKS


def copy_notebooks(folder: Path) -> list[Path]:
    """Add the notebooks that the folder lacks, and return them. No file is ever overwritten."""
    added = []
    for notebook in sorted(NOTEBOOKS.glob("*.ipynb")):
        if not os.path.lexists(copy := folder / notebook.name):
            write_whole(copy, notebook.read_bytes())
            added.append(copy)
    return added


def write_whole(path: Path, content: bytes) -> None:
    """Write under another name first, so that an interruption never leaves half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as scratch:
        with (draft := Path(scratch, path.name)).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def find_lesson(name: str, folder: Path) -> Path:
    """The notebook that 5, 05, soft_margin or 05_soft_margin.ipynb means in the folder."""
    wanted = name.removesuffix(".ipynb").zfill(2)
    notebooks = sorted(folder.glob("*.ipynb"))
    for part in (lambda stem: stem, lambda stem: stem[:2], lambda stem: stem[3:]):
        # The shortest, since a student's 05_soft_margin-Copy1 has the same number.
        if found := [path for path in notebooks if part(path.stem) == wanted]:
            return min(found, key=lambda path: len(path.name))
    names = "".join(f"\n  {path.stem}" for path in notebooks)
    raise ValueError(f"There is no lesson {name!r} in {folder}. These are there:{names}")
