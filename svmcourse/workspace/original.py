"""What a copy remembers of the lesson that it was made from: two checksums for each cell.

They tell the student's changes from the course's. Release 1.0.0 recorded none, so the checksums of
its lessons are in a file beside this one.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode

KEY = "svmcourse_original"
FIRST_RELEASE = Path(__file__).with_name("release-1.0.0.json")


class Sums(NamedTuple):
    content: str
    outputs: str


Original = dict[str, Sums]  # by the cells' ids, in their order


def checksum(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def sums(cell: NotebookNode) -> Sums:
    content = (
        cell.cell_type,
        cell.source,
        cell.get("attachments") or {},
        cell.metadata.get("tags") or [],
    )
    outputs = [output | {"execution_count": None} for output in cell.get("outputs", [])]
    return Sums(checksum(content), checksum(outputs))


def record(name: str, lesson: NotebookNode) -> dict[str, Any]:
    """What a copy of this lesson keeps in its metadata, under KEY."""
    return {"lesson": name, "cells": [" ".join([cell.id, *sums(cell)]) for cell in lesson.cells]}


def recorded(name: str, copy: NotebookNode) -> dict[str, Any]:
    """The record of the lesson from which this file was copied."""
    if KEY in copy.metadata:
        return copy.metadata[KEY]
    return {"lesson": name, "cells": json.loads(FIRST_RELEASE.read_bytes()).get(name, [])}


def cells_in(record: dict[str, Any]) -> Original:
    return {key: Sums(*rest) for key, *rest in map(str.split, record["cells"])}
