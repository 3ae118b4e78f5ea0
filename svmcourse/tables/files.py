"""From a file to rows of cells. The libraries parse; this module sets limits and words errors."""

import csv
import io
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import chardet
import clevercsv
import openpyxl

EXTENSIONS = (".csv", ".tsv", ".txt", ".xlsx")
MAX_MB = 20
MAX_BYTES = MAX_MB * 10**6
MAX_UNPACKED_BYTES = 100_000_000  # an xlsx file is a zip archive
MAX_CELLS = 5_000_000

# A few short labels cannot tell one old code page from another, so only the commonest is offered.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SAVE_AGAIN = 'Open it in a spreadsheet and save it as "CSV UTF-8" or as xlsx.'

Cell = str | float  # a float is a number that a workbook stores as a number


class Row(NamedTuple):
    line: int  # as a text editor or a spreadsheet numbers it
    cells: list[Cell]  # without the empty ones at the end


def read_rows(
    source: Path | bytes, name: str, sheet: str | None, encoding: str | None
) -> tuple[list[Row], str | None]:
    """The rows that are not blank, and the character between cells (None in a workbook)."""
    extension = Path(name.strip()).suffix.lower()
    if extension not in EXTENSIONS:
        raise ValueError(f"The name {name!r} does not end in {', '.join(EXTENSIONS)}. {SAVE_AGAIN}")
    if isinstance(source, Path) and not source.is_file():
        raise ValueError(f"There is no file {source.absolute()}.")
    size = source.stat().st_size if isinstance(source, Path) else len(source)
    _limit(size / 10**6, MAX_MB, "MB")
    content = source.read_bytes() if isinstance(source, Path) else source
    if extension == ".xlsx":
        return _workbook_rows(content, sheet), None
    text = _decode(content, encoding)
    delimiter = _delimiter(text)
    _limit(text.count(delimiter) + text.count("\n"), MAX_CELLS, "cells")
    return _tidy(_records(text, delimiter)), delimiter


def _delimiter(text: str) -> str:
    lines = [line for line in text[:20_000].splitlines()[:200] if line.strip()]
    # "mass, kg;kind" above "1,5;a" splits evenly at the commas too, but those are not separators.
    in_every_line = [d for d in ";\t" if all(d in line.replace(f",{d}", "") for line in lines)]
    dialect = clevercsv.Detector().detect("\n".join(lines), in_every_line or list(",;\t|"))
    return dialect.delimiter if dialect and dialect.delimiter else ","


def _decode(content: bytes, encoding: str | None) -> str:
    found = (
        encoding
        or chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    )
    if found is None:
        raise ValueError(f"This is not a text file. {SAVE_AGAIN}")
    try:
        text = content.decode(found).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file cannot be read as {found} text. {SAVE_AGAIN}") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Line {line} holds a zero byte, so this is not plain text. {SAVE_AGAIN}")
    if encoding is None and found == "Windows-1252" and not text.isascii():
        warnings.warn(
            "The file does not say which alphabet it uses, so it was read as Western European. "
            'If letters look wrong, save it as "CSV UTF-8", or pass encoding="cp1250" or the like.',
            UnicodeWarning,
            stacklevel=4,
        )
    return text


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for record in reader:
            yield line, record
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f'Line {line} cannot be read ({error}). Look there for a stray quotation mark (").'
        ) from error


def _workbook_rows(content: bytes, sheet: str | None) -> list[Row]:
    try:
        sheets = _sheets(content)
    except TooLargeError:
        raise
    except Exception as error:  # a damaged workbook can raise almost anything
        raise ValueError(
            f"This is not an xlsx workbook, or it is damaged or has a password. {SAVE_AGAIN}"
        ) from error
    if sheet is not None:
        if sheet not in sheets:
            raise ValueError(f"There is no sheet {sheet!r}. Choose from {list(sheets)}.")
        return sheets[sheet]
    tables = [name for name, rows in sheets.items() if sum(len(r.cells) > 1 for r in rows) > 1]
    if len(tables) > 1:
        raise ValueError(
            f"The workbook has tables on several sheets: {tables}. "
            f"Save one as a file of its own, or pass sheet={tables[0]!r}."
        )
    return sheets[tables[0]] if tables else []


def _sheets(content: bytes) -> dict[str, list[Row]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    _limit(unpacked, MAX_UNPACKED_BYTES, "bytes once unpacked")
    with closing(
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    ) as book:
        for page in book.worksheets:
            page.reset_dimensions()  # some programs record a wrong size, which would cut rows off
        return {page.title: _tidy(enumerate(page.values, start=1)) for page in book.worksheets}


def _tidy(records: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    rows, count = [], 0
    for line, record in records:
        count += max(len(record), 1)
        _limit(count, MAX_CELLS, "cells")
        cells = [_cell(value) for value in record]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    return rows


def as_text(cell: Cell) -> str:
    """The cell as a spreadsheet shows it: 3, not 3.0."""
    return cell if isinstance(cell, str) else str(cell).removesuffix(".0")


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()  # as the spreadsheet shows it
    if isinstance(value, int | float) and abs(value) <= sys.float_info.max:
        return float(value)
    return "" if value is None else str(value).strip()


class TooLargeError(ValueError):
    """The file is past one of the limits."""


def _limit(amount: float, limit: int, unit: str) -> None:
    if amount > limit:
        raise TooLargeError(
            f"The file has over {limit:,} {unit}, the limit. Keep fewer rows or columns."
        )
