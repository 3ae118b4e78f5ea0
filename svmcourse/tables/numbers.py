"""What a cell means as a number. Half the world writes 1,234.5 and the other half 1.234,5."""

import math
import re
from collections.abc import Collection

from svmcourse.tables.files import Cell

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", "."}


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}})+"
    digits = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+]?\d+)?")


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
GROUPING = dict.fromkeys(" \xa0\u2009\u202f'’")
TO_PYTHON = {
    ".": str.maketrans({**GROUPING, "−": "-", ",": None}),
    ",": str.maketrans({**GROUPING, "−": "-", ".": None, ",": "."}),
}


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower() in MISSING


def readings(cell: Cell) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number. Text has none."""
    if not isinstance(cell, str):
        return dict.fromkeys(PATTERNS, float(cell))
    marks = [mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(cell)]
    values = {mark: float(cell.translate(TO_PYTHON[mark])) for mark in marks}
    return {mark: value for mark, value in values.items() if math.isfinite(value)}


def decimal_mark(cells: Collection[Cell], delimiter: str | None) -> str | None:
    """The mark that cells such as 2,5 or 0.125 prove; None if they prove neither, or both."""
    proven = {mark for marks in map(readings, cells) if len(marks) == 1 for mark in marks}
    if proven:
        return proven.pop() if len(proven) == 1 else None
    # Where commas separate the cells and no number has one, a point is a decimal point.
    return "." if delimiter == "," and not any("," in str(cell) for cell in cells) else None
