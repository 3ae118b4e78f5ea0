"""A file as people really save it reads like a clean one."""

import csv

import numpy as np
import pytest
from support.spreadsheets import csv_bytes, xlsx_bytes

from svmcourse import datasets
from svmcourse.paths import DATA
from svmcourse.tables import load_table, read_table

HEADER = ["length", "mass", "kind"]
BODY = [[39.1, 3750, "a"], [-0.5, 4500.25, "b, c"], [0.125, 12345.5, "a"], [7, 1e-7, "b, c"]]
ROWS = [HEADER, *BODY]
LAYOUTS = {
    "clean": ROWS,
    "title": [["Birds, measured in 2020"], [], *ROWS],
    "padded title": [["Birds", "", ""], ["Year", 2020, ""], ["", "", ""], *ROWS],
    "wide title": [["Birds", "", "May 2020"], [], *ROWS],
    "blank rows": [[], HEADER, [], *BODY[:2], ["", "", ""], *BODY[2:], [], []],
    "empty columns": [["", row[0], "", *row[1:], "", ""] for row in ROWS],
    "stray spaces": [[" length", "mass\xa0", " KIND "], *BODY],
    "label first": [[row[2], *row[:2]] for row in ROWS],
}


def decimal_commas(rows):
    return [[str(c).replace(".", ",") if isinstance(c, float) else c for c in row] for row in rows]


SAVERS = {
    "comma.csv": csv_bytes,
    "quoted.CSV": lambda rows: csv_bytes(rows, quoting=csv.QUOTE_ALL),
    "bom.csv": lambda rows: csv_bytes(rows, encoding="utf-8-sig"),
    "mac.csv ": lambda rows: csv_bytes(rows, lineterminator="\r"),
    "semicolon.csv": lambda rows: csv_bytes(decimal_commas(rows), ";"),
    "sep.csv": lambda rows: b"sep=;\r\n" + csv_bytes(decimal_commas(rows), ";"),
    "quoted commas.csv": lambda rows: csv_bytes(decimal_commas(rows)),
    "tab.tsv": lambda rows: csv_bytes(decimal_commas(rows), "\t"),
    "unicode.txt": lambda rows: csv_bytes(rows, "\t", "utf-16"),
    "book.XLSX": lambda rows: xlsx_bytes(notes=[["Read me"]], data=rows),
}


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format(layout, name):
    data = load_table(SAVERS[name](LAYOUTS[layout]), "Kind ", name=name)
    assert data.X.tolist() == [row[:2] for row in BODY]
    assert data.y.tolist() == [row[2] for row in BODY]
    assert data.feature_names == ("length", "mass")


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("title", [[], [["Author:", "Jo"], []]])
def test_two_columns_with_a_comma_in_every_line(title, name):
    body = [[i + 0.25, ("<b>", "$5-$10")[i % 2]] for i in range(40)]
    data = load_table(SAVERS[name]([*title, ["mass, kg", "y"], *body]), "y", name=name)
    assert data.feature_names == ("mass, kg",)
    assert [[*x, label] for x, label in zip(data.X, data.y, strict=True)] == body


@pytest.mark.parametrize("seed", range(60))
def test_random_tables_come_back_whole(seed):
    rng = np.random.default_rng(seed)
    m, d = rng.integers(2, 30), rng.integers(2, 6)
    X = rng.normal(0, 100, (m, d)).round(rng.integers(3))
    y = rng.choice(["a", "b c", "#1", "x;y", "p,q", '5" nail', "'s'", "1"], m).tolist()
    rows = [
        [*(f"x{j}, cm" for j in range(d)), "y"],
        *([*x, c] for x, c in zip(X.tolist(), y, strict=True)),
    ]
    name = list(SAVERS)[seed % len(SAVERS)]
    data = load_table(SAVERS[name]([["My data"]] * (seed % 3) + rows), "y", name=name)
    assert (data.X.tolist(), data.y.tolist()) == (X.tolist(), y)


@pytest.mark.parametrize("name", ["comma.csv", "semicolon.csv", "book.XLSX"])
def test_labels_stay_as_typed(name):
    labels = ["<b>", "$5-$10", "NA", "007", "7", "1.50", "None", "#2", "'a'", "Yes", "yes", "猫"]
    content = SAVERS[name]([["y", "x"], *([label, 1] for label in labels)])
    assert load_table(content, "y", name=name).y.tolist() == labels


@pytest.mark.parametrize("repeats", [1, 200])
@pytest.mark.parametrize("label", ["é", "não", "niño", "crème", "€5", "5°C", "Ø", "don’t"])
def test_short_labels_with_accents(label, repeats):
    rows = [["x", "y"], *[[1.5, label], [2.5, "b"]] * repeats]
    for encoding in ("utf-8", "utf-16"):
        assert load_table(csv_bytes(rows, encoding=encoding), "y", name="t.csv").y[0] == label
    with pytest.warns(UnicodeWarning, match="Western European"):
        assert load_table(csv_bytes(rows, encoding="cp1252"), "y", name="t.csv").y[0] == label


def test_another_code_page_can_be_named():
    content = "x,y\n1,да\n2,нет".encode("cp1251")
    assert load_table(content, "y", name="t.csv", encoding="cp1251").y.tolist() == ["да", "нет"]


@pytest.mark.parametrize(
    ("cells", "decimal", "expected"),
    [
        (["1,234", "2,5"], None, [1.234, 2.5]),
        (["1,234", "2.5"], None, [1234, 2.5]),
        (["1.234,5", "1.000"], None, [1234.5, 1000]),
        (["1 234,5", "−2"], None, [1234.5, -2]),
        (["1,234", "5"], ",", [1.234, 5]),
        (["1,234", "5"], ".", [1234, 5]),
    ],
)
def test_the_file_or_the_option_settles_the_decimal_mark(cells, decimal, expected):
    content = csv_bytes([["x", "y"], *([cell, "a"] for cell in cells)], ";")
    assert load_table(content, "y", name="t.csv", decimal=decimal).X[:, 0].tolist() == expected


def test_numbers_as_names_and_labels_in_a_workbook():
    content = xlsx_bytes(data=[[2019, 2020, "y"], [1.234, 2, 1.0], [3, 4, "1"], [5, 6, True]])
    data = load_table(content, "y", name="t.xlsx")
    assert (data.feature_names, data.y.tolist()) == (("2019", "2020"), ["1", "1", "TRUE"])
    assert data.X[0, 0] == 1.234


def test_an_upload_lists_its_columns():
    table = read_table(memoryview((DATA / "penguins.csv").read_bytes()), "penguins.csv")
    assert (table.columns[0], len(table.columns), len(table.rows)) == ("species", 8, 344)
    assert table.text_columns() == ["species", "island", "sex"]


def test_leaving_things_out_on_request():
    ignore = ["island", "sex", "year"]
    data = load_table(DATA / "penguins.csv", "species", ignore=ignore, drop_incomplete=True)
    np.testing.assert_array_equal(data.X, datasets.penguins().X)
    np.testing.assert_array_equal(data.y, datasets.penguins().y)
