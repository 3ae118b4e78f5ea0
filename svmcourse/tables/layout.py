"""Where the table is among a file's rows: below any title, under one row of column names."""

from statistics import multimode

from svmcourse.tables.files import Row
from svmcourse.tables.numbers import is_missing, readings

SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}


def header_and_body(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header is the first row that is as wide as most rows. Those above it are a title."""
    wide = [row for row in rows if len(row.cells) - row.cells.count("") > 1]
    if len(wide) < 2:
        raise ValueError(
            "No table was found. It needs a row of column names, with rows of data below it, "
            "in two or more columns. In a text file, commas, semicolons or tabs separate them."
        )
    width = min(multimode(len(row.cells) for row in wide))
    header, *below = (row for row in wide if len(row.cells) >= width)
    if below and below[0].line > header.line + 1 and _only_names(below[0]):
        header = below[0]  # a wide title, such as a name and a date, set off by a blank row
    body = [row for row in rows if row.line > header.line]
    _check_header(header, body)
    _check_body(header, body)
    return header, body


def _only_names(row: Row) -> bool:
    return not any(readings(cell) or is_missing(cell) for cell in row.cells)


def _check_header(header: Row, body: list[Row]) -> None:
    """Names may be numbers, such as years. But beside a label from below, they are a sample."""
    words = {(j, cell) for j, cell in enumerate(header.cells) if cell != "" and not readings(cell)}
    below = (pair for row in body for pair in enumerate(row.cells))
    has_numbers = any(map(readings, header.cells))
    if not body or (has_numbers and (not words or not words.isdisjoint(below))):
        raise ValueError(
            f"Line {header.line} looks like data, not column names: {header.cells[:5]}. "
            "Put a name above every column, and check that no row has more cells than names."
        )


def _check_body(header: Row, body: list[Row]) -> None:
    for row in body:
        if len(row.cells) > len(header.cells):
            raise ValueError(
                f"Line {row.line} has {len(row.cells)} cells, but line {header.line} has only "
                f"{len(header.cells)} column names. Name the column that holds {row.cells[-1]!r}, "
                "or remove the extra cell. A comma inside a value needs quotation marks around it."
            )
    *samples, last = body
    for j, cell in enumerate(last.cells):
        summary = str(cell).lower().rstrip(":") in SUMMARIES
        if summary and not any(row.cells[j : j + 1] == [cell] for row in samples):
            raise ValueError(
                f"Line {last.line} ({cell!r}) looks like a summary, not a sample. "
                "Delete it, or move it up if it is a sample."
            )
