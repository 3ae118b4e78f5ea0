"""What lesson 10's finale tells a reader about a function in a saved notebook."""

import nbformat
import pytest

from svmcourse.exercises import solving_the_dual as exercises
from svmcourse.exercises.saved import yours

TOP = "import numpy as np\nfrom svmcourse.exercises import solving_the_dual as exercises"
BLANK_ROOM = 'def room(alpha, y, C, i, j):\n    """Two numbers."""\n    return ...'
STAND_IN = "room = exercises.limits.use(room)"
STUB = "def pair_step(alpha, y, K, C, i, j):\n    return ..."
STEP = """def pair_step(alpha, y, K, C, i, j):
    b, new = y - K @ (alpha * y), alpha.copy()
    t = np.clip((b[i] - b[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]), *room(alpha, y, C, i, j))
    new[[i, j]] += y[i] * t, -y[j] * t
    return new"""
READY = [BLANK_ROOM, STAND_IN]

READERS = {
    "calls a stand-in": ([*READY, STEP], "using yours"),
    "magics": ([*READY, f"%%time\n{STEP}\n!ls"], "using yours"),
    "stub's line left behind": ([*READY, f"{STEP}\n    return ..."], "using yours"),
    "broken cell elsewhere": ([*READY, STEP, "def other(:"], "using yours"),
    "plain number": ([*READY, "TWO = 2 * 10**-0", STEP.replace("2 *", "TWO *")], "using yours"),
    "untouched": ([STUB], "not attempted"),
    "untouched, rebound": ([STUB, "pair_step = exercises.step.use(pair_step)"], "not attempted"),
    "wrong": ([*READY, STEP.replace("2 *", "")], "yours does not pass yet"),
    "endless": ([STUB.replace("return ...", "while True: pass")], "Yours never ends"),
    "calls a blank": ([BLANK_ROOM, STEP], "calls room, which you have not written yet"),
    "variable": ([*READY, "two = len('ab')", STEP.replace("2 *", "two *")], "Yours uses two,"),
    "variable as a default": ([*READY, STEP.replace("j):", "j, a=two):")], "Yours uses two,"),
    "syntax": ([STUB, f"{STEP} +"], "syntax error in line 5"),
    "syntax in a helper": (["def room(:", STEP], "cell that defines room has a syntax error"),
    "renamed": ([*READY, STEP.replace("pair_step", "step")], "has no function of that name"),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("cells", "told"), READERS.values(), ids=READERS)
def test_the_reader_is_told_which_function_runs_and_why(cells, told, capsys):
    code = [nbformat.v4.new_code_cell(cell) for cell in (TOP, *cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=code), "07_lesson.ipynb")
    step = yours("07_lesson", exercises.step)
    said = capsys.readouterr().out
    assert said.startswith("lesson 07, pair_step: ") and told in said
    stands_in = getattr(step, "runs", step) is exercises.step.solution
    assert stands_in == ("stands in" in said) == (told != "using yours")


def test_a_missing_or_damaged_notebook_is_named(tmp_path, capsys):
    (tmp_path / "07_damaged.ipynb").write_text('{"cells": [')
    for lesson in "07_damaged", "07_missing":
        assert yours(lesson, exercises.step) is exercises.step.solution
        assert f"{lesson}.ipynb is not in this folder, or cannot be read" in capsys.readouterr().out
