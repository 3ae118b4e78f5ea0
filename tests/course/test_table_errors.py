"""A table that cannot be read safely gets a message that names the cause."""

import io
import re
import zipfile

import pytest
from support.spreadsheets import xlsx_bytes

from svmcourse.tables import MAX_BYTES, files, load_table

GOOD = "x,z,y\n1,2,a\n3,4,b\n5,6,a\n"
ROWS = [["x", "y"], [1, "a"], [2, "b"]]


def refused(message, content, name="t.csv", **options):
    with pytest.raises(ValueError, match=re.escape(message)):
        load_table(content, "y", name=name, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'x,y\n"1,234",a\n5,b',
            "Line 2, column 'x': '1,234' could mean 1234 or 1.234. Pass decimal",
        ),
        ("x;y\n5;a\n1.234;b", "Line 3, column 'x': '1.234' could mean 1.234 or 1234"),
        ("x;y\n2,5;a\n2.5;a\n1,234;b", "'1,234' could mean"),
        ("Title\n\n" + GOOD + "7,NA,b", "Line 7, column 'z': 'NA' is a missing value"),
        (GOOD + "7,8,", "drop_incomplete=True"),
        (GOOD + "7", "missing in 1 of the 4 rows"),
        (GOOD + "7,red,b", "Line 5, column 'z': 'red' is not a number"),
        (GOOD + "7,1e999,b", "ignore=['z']"),
        (GOOD + "7,8,9,b", "Line 5 has 4 cells"),
        (GOOD + '7,8,"b\n9,1,a\n', "Line 5 cannot be read"),
        (GOOD + '7,8,"b\n9,1,a"\n', "stray quotation mark"),
        (GOOD + "9,12,Total", "Line 5 ('Total') looks like a summary"),
        (GOOD + "7,8,b\0\n" + "7,8,b\n" * 50, "zero byte"),
        ("1,2,a\n3,4,b\n5,6,a", "Line 1 looks like data"),
        (",x,y\n0,1,a\n1,2,b", "(column 1) has no name"),
        ("x,x,y\n1,2,a\n3,4,b", "Several columns are called 'x'"),
        ("x,kind\n1,a\n2,b", "no column 'y'. Choose from ['x', 'kind']"),
        ("x,y\n", "No table"),
        ("", "No table"),
    ],
)
def test_the_message_names_the_cause(text, message):
    refused(message, text.encode())


def test_dropping_incomplete_rows_does_not_drop_text():
    refused("'red' is not a number", (GOOD + "7,red,b").encode(), drop_incomplete=True)


def test_wrong_options():
    refused("No column is left", GOOD.encode(), ignore=["x", "z"])
    refused("no column 'w'", GOOD.encode(), ignore="w")
    refused("decimal must be", GOOD.encode(), decimal=";")
    refused("when the decimal mark is ','", (GOOD + "7,8.5,b").encode(), decimal=",")


def test_wrong_files(tmp_path):
    refused("There is no file", tmp_path / "absent.csv")
    refused("does not end in", GOOD.encode(), "t.xls")
    refused("not an xlsx workbook", GOOD.encode(), "t.xlsx")
    refused("save it as", xlsx_bytes(data=ROWS), "t.csv")


def test_several_sheets_need_a_choice():
    content = xlsx_bytes(old=ROWS, new=[*ROWS, [3, "a"]])
    refused("['old', 'new']", content, "t.xlsx")
    refused("no sheet 'z'", content, "t.xlsx", sheet="z")
    assert len(load_table(content, "y", name="t.xlsx", sheet="new").y) == 3


def test_limits(monkeypatch):
    refused("over 20 MB", bytes(MAX_BYTES + 1))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(1_000_001))
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    refused("once unpacked", packed.getvalue(), "t.xlsx")
    monkeypatch.setattr(files, "MAX_CELLS", 10)
    refused("over 10 cells", GOOD.encode())
    refused("over 10 cells", xlsx_bytes(data=ROWS * 2), "t.xlsx")
