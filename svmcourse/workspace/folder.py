"""Fills a folder with the lessons, and keeps it up to date."""

import datetime
import enum
import hashlib
import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from ..paths import NOTEBOOKS
from ..writing import as_bytes, write_whole
from . import original, servers
from .merge import identify, merge

PREVIOUS = "before_update"  # the folder, inside the copy, for the files that a merge replaces


class Outcome(enum.Enum):
    ADDED = "added"
    REPLACED = "replaced by the new version"
    MERGED = "updated around your work"
    CURRENT = "up to date"
    LEFT = "left alone"


class Change(NamedTuple):
    name: str
    outcome: Outcome
    remark: str = ""


def is_course(folder: Path) -> bool:
    """Is this where the course, or another checkout of it, keeps its own notebooks?"""
    folder = folder.resolve()
    in_checkout = folder.name == "notebooks" and (folder.parent / "svmcourse" / "cli.py").exists()
    return in_checkout or folder == NOTEBOOKS.resolve()


def update(folder: Path) -> Iterator[Change]:
    """Add each lesson or bring it up to date. Trouble with one file does not stop the others."""
    folder.mkdir(parents=True, exist_ok=True)
    in_use = cache(lambda: servers.in_use(folder))
    for source in sorted(NOTEBOOKS.glob("*.ipynb")):
        path = folder / source.name
        try:
            yield Change(path.name, *update_file(path, source, in_use))
        except OSError as error:
            yield Change(path.name, Outcome.LEFT, f"{error.strerror or error}.")
        except Exception as error:  # the file may hold anything
            cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
            yield Change(path.name, Outcome.LEFT, f"It cannot be read as a notebook ({cause}).")


def update_file(path: Path, source: Path, in_use: Callable[[], set[Path]]) -> tuple[Outcome, str]:
    if is_course(path.resolve().parent):
        return Outcome.CURRENT, ""
    lesson = read(source.read_bytes())
    lesson.metadata[original.KEY] = record = original.record(source.stem, lesson)
    if not os.path.lexists(path):
        write_whole(path, as_bytes(lesson))
        return Outcome.ADDED, ""
    notebook = read(before := path.read_bytes())
    if (recorded := original.recorded(source.stem, notebook)) == record:
        return Outcome.CURRENT, ""
    identify(notebook.cells, old_cells := original.cells_in(recorded))
    known = old_cells.keys() | {cell.id for cell in lesson.cells}
    if recorded["lesson"] != source.stem or not any(cell.id in known for cell in notebook.cells):
        return Outcome.LEFT, "It is not a copy of that lesson. Rename it to get the lesson."
    if not os.access(path, os.W_OK):
        return Outcome.LEFT, "It is read-only."
    if path.resolve() in in_use():
        return Outcome.LEFT, "Jupyter has it open. Stop Jupyter, and run this command again."

    notebook.cells = merge(notebook.cells, lesson.cells, old_cells)
    notebook.metadata[original.KEY], notebook.nbformat_minor = record, lesson.nbformat_minor
    nbformat.validate(notebook := nbformat.from_dict(notebook))
    untouched = (
        notebook.cells == lesson.cells and notebook.metadata.keys() <= lesson.metadata.keys()
    )
    previous = None if untouched else set_aside(path, before)
    if path.read_bytes() != before:
        return Outcome.LEFT, "Another program has just changed it."
    write_whole(path.resolve(), as_bytes(notebook))
    if previous:
        return Outcome.MERGED, f"The previous file is {previous}"
    return Outcome.REPLACED, ""


def read(content: bytes) -> NotebookNode:
    """`nbformat.reads` would make up ids for cells that lack one, and warn."""
    return nbformat.convert(nbformat.reader.reads(content), 4)


def set_aside(path: Path, content: bytes) -> Path:
    """The name depends on the content, so no earlier file is ever written over."""
    saved = datetime.date.fromtimestamp(path.stat().st_mtime)
    name = f"{path.stem}-{saved}-{hashlib.sha256(content).hexdigest()[:8]}.ipynb"
    write_whole(previous := path.parent / PREVIOUS / name, content, like=path)
    return previous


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
