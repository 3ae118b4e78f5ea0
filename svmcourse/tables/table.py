"""From rows of cells to a Dataset. Nothing is dropped or recoded unless you ask for it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from svmcourse.datasets import Dataset
from svmcourse.tables.files import MAX_CELLS, Cell, Row, as_text, read_rows
from svmcourse.tables.layout import header_and_body
from svmcourse.tables.numbers import decimal_mark, is_missing, readings

Source = str | os.PathLike[str] | bytes | memoryview

MAX_LABEL_LENGTH = 200


def load_table(
    source: Source,
    label: str,
    *,
    ignore: str | Iterable[str] = (),
    drop_incomplete: bool = False,
    decimal: str | None = None,
    name: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a CSV, TSV or xlsx file. The column `label` becomes y, and the rest X.

    `ignore` leaves out columns, and `drop_incomplete=True` the rows with a missing value.
    `decimal` is "." or ",", for a file that could mean either. For the rest, see `read_table`.
    """
    table = read_table(source, name=name, sheet=sheet, encoding=encoding)
    return table.dataset(label, ignore=ignore, drop_incomplete=drop_incomplete, decimal=decimal)


def read_table(
    source: Source, name: str | None = None, sheet: str | None = None, encoding: str | None = None
) -> "Table":
    """Read a path, or an upload's bytes and file `name`, so that its columns can be listed."""
    if isinstance(source, bytes | bytearray | memoryview):
        rows, delimiter = read_rows(bytes(source), name or "", sheet, encoding)
    else:
        path = Path(source).expanduser()
        rows, delimiter = read_rows(path, name or path.name, sheet, encoding)
    header, body = header_and_body(rows)
    # Columns that are empty from top to bottom are only spacing.
    used = sorted({j for row in [header, *body] for j, cell in enumerate(row.cells) if cell != ""})
    if len(used) * len(body) > MAX_CELLS:
        raise ValueError(f"The table has over {MAX_CELLS:,} cells, the limit. Keep fewer rows.")
    columns = tuple(" ".join(as_text(header.cells[j]).split()) or _unnamed(j) for j in used)
    body = [Row(line, [cells[j] if j < len(cells) else "" for j in used]) for line, cells in body]
    return Table(columns, body, delimiter)


@dataclass(frozen=True)
class Table:
    """A file's cells under their column names."""

    columns: tuple[str, ...]
    rows: list[Row] = field(repr=False)
    delimiter: str | None = field(repr=False)

    def text_columns(self) -> list[str]:
        """The columns that can be the label or be ignored, but cannot be features."""
        return [
            name
            for j, name in enumerate(self.columns)
            if not all(is_missing(cell) or readings(cell) for cell in self._distinct([j]))
        ]

    def dataset(
        self,
        label: str,
        *,
        ignore: str | Iterable[str] = (),
        drop_incomplete: bool = False,
        decimal: str | None = None,
    ) -> Dataset:
        """The table as numbers X and text labels y. The options are those of `load_table`."""
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        target = self._find(label)
        ignored = {self._find(name) for name in ([ignore] if isinstance(ignore, str) else ignore)}
        features = [j for j in range(len(self.columns)) if j != target and j not in ignored]
        self._check_features(features)
        rows = self._complete_rows(target, features, drop_incomplete)
        mark = decimal or decimal_mark(self._distinct(features), self.delimiter)
        X = np.array([[self._number(row, j, mark) for j in features] for row in rows])
        y = np.array([self._label(row, target) for row in rows])
        return Dataset(X, y, tuple(self.columns[j] for j in features))

    def _distinct(self, columns: Sequence[int]) -> set[Cell]:
        return {row.cells[j] for row in self.rows for j in columns}

    def _find(self, name: str) -> int:
        wanted = " ".join(str(name).split())
        exact = [j for j, column in enumerate(self.columns) if column == wanted]
        found = exact or [j for j, c in enumerate(self.columns) if c.lower() == wanted.lower()]
        if len(found) > 1:
            raise ValueError(f"Several columns are called {name!r}. Give each a name of its own.")
        if not found:
            raise ValueError(f"There is no column {name!r}. Choose from {list(self.columns)}.")
        return found[0]

    def _check_features(self, features: list[int]) -> None:
        if not features:
            raise ValueError("No column is left to learn from, besides the label.")
        for name in (self.columns[j] for j in features):
            if name.startswith("(column "):  # often row numbers, which give sorted labels away
                raise ValueError(
                    f"{name} has no name. Name it, or leave it out: ignore=[{name!r}]."
                )
            self._find(name)

    def _complete_rows(self, target: int, features: list[int], drop: bool) -> list[Row]:
        def gaps(row: Row) -> list[int]:  # "NA" is a gap among numbers, but a fine label
            unlabelled = [target] if row.cells[target] == "" else []
            return unlabelled + [j for j in features if is_missing(row.cells[j])]

        complete = [row for row in self.rows if not gaps(row)]
        if complete and (drop or len(complete) == len(self.rows)):
            return complete
        row = next(filter(gaps, self.rows))
        j = gaps(row)[0]
        fixes = ["Fill in the gaps"]
        fixes += [f"leave out the column with ignore=[{self.columns[j]!r}]"] * (j != target)
        fixes += ["leave out those rows with drop_incomplete=True"] * bool(complete)
        raise ValueError(
            f"{self._place(row, j)} is a missing value. Values are missing in "
            f"{len(self.rows) - len(complete)} of the {len(self.rows)} rows. {', or '.join(fixes)}."
        )

    def _number(self, row: Row, j: int, mark: str | None) -> float:
        values = readings(row.cells[j])
        if mark in values:
            return values[mark]
        if mark is None and len(set(values.values())) == 1:
            return values.popitem()[1]
        if len(values) == 2:
            raise ValueError(
                f"{self._place(row, j)} could mean {values['.']:.15g} or {values[',']:.15g}. "
                'Pass decimal="." for the first or decimal="," for the second, '
                "or save the table as xlsx with numbers in its cells."
            )
        raise ValueError(
            f"{self._place(row, j)} is not a number"
            + (f" when the decimal mark is {mark!r}. " if values else ". ")
            + f"Write it as a plain number, or leave out the column: ignore=[{self.columns[j]!r}]."
        )

    def _label(self, row: Row, j: int) -> str:
        label = as_text(row.cells[j])
        if "\n" in label or len(label) > MAX_LABEL_LENGTH:
            raise ValueError(
                f"{self._place(row, j)} is too long for a label, which is one line of up to "
                f'{MAX_LABEL_LENGTH} characters. Look there for a stray quotation mark (").'
            )
        return label

    def _place(self, row: Row, j: int) -> str:
        return f"Line {row.line}, column {self.columns[j]!r}: {as_text(row.cells[j])[:60]!r}"


def _unnamed(j: int) -> str:
    return f"(column {j + 1})"
