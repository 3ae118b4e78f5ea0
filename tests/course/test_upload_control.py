"""The upload control, driven as a reader would, without a browser."""

import html
import io
import re
from datetime import UTC, datetime

import openpyxl
import pytest

from svmcourse.tables import MAX_BYTES
from svmcourse.upload import Upload

ROWS = [(f"{i % 2 * 5 + i / 100:.2f}", str(i), ("<b>", "$5-$10")[i % 2]) for i in range(20)]


def csv(rows=ROWS, header=("size", "n", "kind"), encoding="utf-8"):
    return "\n".join(";".join(row) for row in [header, *rows]).encode(encoding)


def send(upload, content, name="mine.csv", label=None):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    upload.file.value = [file | {"last_modified": datetime.now(UTC)}]
    if label:
        upload.label.value = label


def said(upload):
    """The words on the page. Whatever is still markup is not among them."""
    page = upload.notice.value + upload.status.value + upload.outcome.value
    text = html.unescape(re.sub("<[^>]*>", " ", page))
    assert not re.search(r"\w=|Error", text), "Python has no place among the controls' advice."
    return text


@pytest.fixture(scope="module")
def upload():
    return Upload()


def test_starts_on_the_penguins_and_does_what_the_lesson_says():
    upload = Upload()
    assert "left out: island, sex, year. Incomplete rows left out: 2." in said(upload)
    assert "image/png" in upload._repr_mimebundle_()[0]
    assert upload.result.accuracy > 0.95
    upload.label.value = "island"
    assert upload.result is None and "accuracy" not in said(upload)
    upload.start.click()
    assert upload.result.baseline + 0.1 < upload.result.accuracy < 0.8
    upload.skip_rows.value = False
    assert "Line 5" in said(upload) and "ticking “leave out incomplete rows”" in said(upload)
    upload.skip_rows.value, upload.label.value = True, "body_mass_g"
    assert "looks like a measurement" in said(upload) and upload.start.disabled


def test_a_file_becomes_a_model_with_its_labels_as_typed(upload):
    send(upload, csv(), name="<i>.csv")
    assert "<i>.csv: now choose the label column" in said(upload) and upload.start.disabled
    upload.label.value, steps = "kind", []
    upload.bar.observe(lambda change: steps.append(change.new), "value")
    upload.start.click()
    assert "“$5-$10” (10), “<b>” (10)" in said(upload) and "Test accuracy 100.0%" in said(upload)
    assert upload.result.model.predict([[0, 9], [5, 9]]).tolist() == ["<b>", "$5-$10"]
    assert len(steps) > 100 and steps == sorted(steps) and steps[-1] == 1


def test_nothing_is_left_out_unasked_even_if_it_was_for_the_last_file(upload):
    rows = [(*row, "word") for row in [*ROWS, ("", "1", "<b>")]]
    for _ in range(2):
        send(upload, csv(rows, ("size", "n", "kind", "<note>")), label="kind")
        assert "missing value" in said(upload) and upload.data is None
        upload.skip_rows.value = True
        assert "'word' is not a number" in said(upload) and upload.data is None
        upload.skip_text.value, upload.skip_columns.value = True, ["n"]
        assert "left out: n, <note>. Incomplete rows left out: 1." in said(upload)
        assert upload.data.X.shape == (20, 1)


def test_an_ambiguous_decimal_mark_is_asked_about(upload):
    send(upload, csv([(f"1,{100 + i}", *row[1:]) for i, row in enumerate(ROWS)]), label="kind")
    assert "could mean 1100 or 1.1. Set “decimal mark” to point" in said(upload)
    for mark, number in ((",", 1.1), (".", 1100)):
        upload.decimal.value = mark
        assert upload.data.X[0, 0] == number


def test_an_unknown_alphabet_is_warned_of_each_time_and_can_be_chosen(upload):
    rows = [(*row[:2], ("żółć", "łąka")[i % 2]) for i, row in enumerate(ROWS)]
    for _ in range(2):
        send(upload, csv(rows, encoding="cp1250"), label="kind")
        assert "choose its “alphabet”" in said(upload)
    upload.encoding.label = "Central European"
    assert "alphabet" not in said(upload) and set(upload.data.y) == {"żółć", "łąka"}


def test_one_of_several_sheets_can_be_named(upload):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, ROWS), (book.create_sheet("short"), ROWS[:12])):
        for row in [("size", "n", "kind"), *rows]:
            sheet.append(row)
    book.save(file)
    send(upload, file.getvalue(), name="mine.xlsx")
    assert "type its name under “sheet”" in said(upload)
    upload.sheet.value = "short"
    upload.label.value = "kind"
    assert len(upload.data.y) == 12


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", b"", "No table was found"),
        ("photo.png", b"\x89PNG", "does not end in .csv"),
        ("broken.xlsx", b"PK", "damaged"),
        ("long.csv", csv(ROWS * 1001), "20,020 rows"),
        ("large.csv", b"1" * (MAX_BYTES + 1), "over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_sentence_and_leaves_no_stale_model(upload, name, content, message):
    send(upload, csv(), label="kind")
    send(upload, content, name)
    upload.run()
    assert message in said(upload)
    assert upload.data is upload.result is None and upload.start.disabled
