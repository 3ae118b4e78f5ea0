import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from svmcourse.refresh import TIMING, refresh
from svmcourse.stills import WIDGET_VIEW


def test_refresh_rewrites_a_notebook_only_if_more_than_its_timings_changed(tmp_path):
    path, number = tmp_path / "lesson.ipynb", tmp_path / "number.txt"
    cells = [
        new_code_cell("import time; print(time.time())", metadata={"tags": [TIMING]}),
        new_code_cell("print(open('number.txt').read())"),
        new_code_cell("from svmcourse.labs import sweeps; sweeps.linear_c()"),
    ]
    nbformat.write(new_notebook(cells=cells), path)
    number.write_text("1")
    assert refresh(path)
    first = path.read_bytes()
    assert b"image/png" in first and WIDGET_VIEW.encode() not in first

    assert not refresh(path)
    assert path.read_bytes() == first
    number.write_text("2")
    assert refresh(path)
    assert nbformat.read(path, 4).cells[1].outputs[0].text == "2\n"
