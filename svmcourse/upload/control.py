"""The widget: choose a file and its label column, press a button, and get a tuned model."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import traitlets

from ..datasets import Dataset
from ..paths import DATA
from ..plots.picture import Bundle
from ..stills import still
from ..tables import EXTENSIONS, MAX_MB, Table, read_table
from ..widgets import controls
from ..widgets.keeper import keeper
from .analysis import Tuned, check_size, checked, tune
from .kept import LastResult
from .picture import report
from .wording import LOOK, alert, contents, image, paragraph, words

DECIMALS = {"automatic": "", "point (1.5)": ".", "comma (1,5)": ","}
ALPHABETS = {
    "automatic": "",
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Japanese": "cp932",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "cp950",
    "Korean": "cp949",
}


class Upload(widgets.VBox):
    """Starts on the penguins' file. `data` is the table as chosen, and `result` what `tune` found.

    Both are None while there is none, so neither can belong to an earlier file or choice.
    """

    still = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        self.data: Dataset | None = None
        self.result: Tuned | None = None
        self._name, self._content, self._busy = "", b"", False
        self._table: Table | None = None
        self._text_columns: list[str] = []
        self._png, self.last = "", LastResult()
        self._make_controls()
        self.notice, self.status, self.outcome = (widgets.HTML() for _ in range(3))
        rows = [
            widgets.HBox([self.file, self.label, self.decimal, self.encoding, self.sheet]),
            widgets.HBox([self.skip_text, self.skip_rows, self.skip_columns]),
            widgets.HBox([self.start, self.bar]),
        ]
        for row in rows:
            row.layout = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "2px 18px"}
        super().__init__([*rows[:2], self.notice, self.status, rows[2], self.outcome, self.last])
        self.add_class("svm-upload")
        self.load("penguins.csv", (DATA / "penguins.csv").read_bytes())
        self.skip_text.value, self.skip_rows.value, self.skip_columns.value = True, True, ["year"]
        self.label.value = "species"
        for part in (self.notice, self.status, self.outcome, self.last.page):
            part.observe(self._take_still, "value")
        self._tune()

    def _make_controls(self) -> None:
        self.file = widgets.FileUpload(
            description=f"Choose a file, up to {MAX_MB} MB",
            accept=",".join(EXTENSIONS),
            layout={"width": "auto"},
        )
        self.label = controls.menu("label column", [""])
        self.decimal = controls.menu("decimal mark", DECIMALS)
        self.encoding = controls.menu("alphabet", ALPHABETS)
        self.sheet = controls.text("sheet", "")
        self.sheet.continuous_update, self.sheet.layout.width = False, "16em"
        self.skip_text = controls.switch("leave out text columns")
        self.skip_rows = controls.switch("leave out incomplete rows")
        self.skip_columns = widgets.SelectMultiple(
            description="also leave out", rows=4, style=controls.LABEL
        )
        self.skip_columns.tooltip = "Hold Ctrl or ⌘ to pick several columns, or to unpick one."
        self.start = controls.button("Tune and test", self.run)
        self.start.button_style = "primary"
        self.bar = widgets.FloatProgress(max=1)
        self.file.observe(self._receive, "value")
        for control in (self.encoding, self.sheet):
            control.observe(self._read, "value")
        for choice in (self.label, self.decimal, self.skip_text, self.skip_rows, self.skip_columns):
            choice.observe(self._choose, "value")

    def load(self, name: str, content: bytes) -> None:
        """Take a new file. No choice that was made for the last one carries over."""
        self._name, self._content, self._busy = name, content, True
        self.label.options = self.skip_columns.options = ()
        self.decimal.value = self.encoding.value = self.sheet.value = ""
        self.skip_text.value = self.skip_rows.value = self._busy = False
        workbook = name.lower().endswith(".xlsx")
        self.sheet.layout.display = None if workbook else "none"
        self.encoding.layout.display = "none" if workbook else None
        self._read()

    def run(self) -> None:
        """Tune on the table as it is now chosen, show the result, and keep it in the notebook."""
        self._tune()
        if self.result:
            self.last.keep({"words": words(self.status, self.outcome), "png": self._png})

    def _tune(self) -> None:
        if self.data is None:
            return
        self._clear_result()
        self.start.disabled = True
        with reporting(self.outcome):
            self.result = tune(self.data, progress=self._progress)
            self._png = report(self.result)._repr_mimebundle_()[0]["image/png"]
            self.outcome.value = paragraph(repr(self.result)) + image(self._png)
        self.start.disabled, self.bar.value = False, float(self.result is not None)

    def _receive(self, change: Any) -> None:
        for file in change.new:
            self.load(file["name"], bytes(file["content"]))
            self.file.value = ()  # so that the same file, once mended, can be chosen again

    def _read(self, _: object = None) -> None:
        if self._busy:
            return
        self._table, self.notice.value = None, ""
        with reporting(self.notice):
            sheet, encoding = self.sheet.value or None, self.encoding.value or None
            table = read_table(self._content, self._name, sheet, encoding)
            check_size(len(table.rows), 0)
            self._table, self._text_columns = table, table.text_columns()
        self._offer(tuple(dict.fromkeys(self._table.columns)) if self._table else ())
        self._choose()

    def _offer(self, columns: tuple[str, ...]) -> None:
        """List these columns, and keep the choices that still name one."""
        label, skipped, self._busy = self.label.value, self.skip_columns.value, True
        self.label.options = [("choose…", ""), *zip(columns, columns, strict=True)]
        self.label.value = label if label in columns else ""
        self.skip_columns.options = columns
        self.skip_columns.value = [column for column in skipped if column in columns]
        self._busy = False

    def _choose(self, _: object = None) -> None:
        if self._busy:
            return
        self._clear_result()
        self.data, self.status.value = None, ""
        if self._table and self.label.value:
            with reporting(self.status):
                self.data, description = self._dataset(self._table, self.label.value)
                self.status.value = paragraph(description)
        elif self._table:
            self.status.value = paragraph(f"{self._name}: now choose the label column.")
        self.start.disabled = self.data is None

    def _dataset(self, table: Table, label: str) -> tuple[Dataset, str]:
        unwanted = {*self.skip_columns.value, *(self._text_columns if self.skip_text.value else ())}
        ignore = [column for column in table.columns if column in unwanted and column != label]
        check_size(len(table.rows), len(table.columns) - len(ignore) - 1)
        decimal, drop = self.decimal.value or None, self.skip_rows.value
        data = table.dataset(label, ignore=ignore, drop_incomplete=drop, decimal=decimal)
        checked(data)
        return data, contents(self._name, data, ignore, len(table.rows) - len(data.y))

    def _clear_result(self) -> None:
        self.result, self._png, self.outcome.value, self.bar.value = None, "", "", 0
        self.last.reveal()

    def _progress(self, steps: range) -> Iterator[int]:
        for step in steps:
            yield step
            self.bar.value = 0.9 * (step + 1) / len(steps)  # the rest is the final fit

    def _take_still(self, _: object) -> None:
        """A still has one picture, and the reader's own comes first."""
        data = {"text/plain": "Lab: Upload a table, and tune an SVM on it."}
        if png := self.last.png or self._png:
            data["image/png"] = png
        caption = words(self.notice, self.status, self.outcome, self.last.page)
        self.still = still(data, caption, {"image/png": LOOK})

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        """The live widget, and a still of it for readers without a kernel."""
        keeper().watch(self, self)
        return super()._repr_mimebundle_(**options) | self.still["data"], self.still["metadata"]

    def __repr__(self) -> str:
        return f"Upload({self._name!r})"


@contextmanager
def reporting(place: widgets.HTML) -> Iterator[None]:
    """Show the block's error, or its first warning. Jupyter would hide both in its log."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnicodeWarning)
        warnings.filterwarnings("ignore", "Glyph")  # the text above the picture has every letter
        try:
            yield
        except Exception as error:
            cause = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            place.value = alert(f"{cause}{error}")
    if caught:
        place.value = alert(caught[0].message) + place.value
