import os
from unittest.mock import Mock

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from svmcourse.refresh import TIMING, refresh
from svmcourse.stills import WIDGET_STATE, WIDGET_VIEW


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


def test_refresh_keeps_what_is_not_its_own_and_a_failed_write_changes_nothing(
    tmp_path, monkeypatch
):
    own = {"slideshow": {"slide_type": "slide"}, "nbgrader": {"grade": True}, "tags": ["mine"]}
    cell = new_code_cell("import ipywidgets; ipywidgets.IntSlider(7)", metadata=own)
    path, authors = tmp_path / "lesson.ipynb", [{"name": "An author"}]
    nbformat.write(new_notebook(cells=[cell], metadata={"authors": authors}), path)
    before = path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(os, "fsync", Mock(side_effect=OSError))
        refresh(path)
    assert path.read_bytes() == before

    refresh(path)
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.authors == authors and notebook.cells[0].metadata == own
    model = notebook.cells[0].outputs[0].data[WIDGET_VIEW].model_id
    assert notebook.metadata.widgets[WIDGET_STATE].state[model].state.value == 7
