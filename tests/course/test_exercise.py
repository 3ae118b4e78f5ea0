"""The exercise and quiz mechanism."""

import nbformat
import numpy as np
import pytest

from svmcourse.exercises import Exercise, Question, Quiz
from svmcourse.exercises.exercise import CORRECT, NOT_ATTEMPTED, WRONG
from svmcourse.exercises.quiz import AnswerSheet
from svmcourse.exercises.saved import definitions


def double(x: np.ndarray) -> np.ndarray:
    return 2 * x


def in_place(x):
    x *= 2
    return x


def unwritten(x):
    raise NotImplementedError


CASES = [(np.array([2.0]),), (np.array([1.0, 3.0]),), (np.array([0.0, -1.0]),)]
EXERCISE = Exercise(double, CASES, "Add it to itself.", {"That is the square.": np.square})


@pytest.mark.parametrize(
    ("function", "status", "words"),
    [
        (lambda x: x + x, CORRECT, "all 3"),
        (lambda x: [2 * v + 1e-12 for v in x], CORRECT, "all 3"),
        (lambda x: ..., NOT_ATTEMPTED, "Replace"),
        (unwritten, NOT_ATTEMPTED, "Replace"),
        (lambda x: x * x, WRONG, "That is the square."),
        (lambda x: None, WRONG, "`return`"),
        (lambda x: 2 * x[:, None], WRONG, "shape (1, 1)"),
        (lambda x: x * np.nan, WRONG, "differs"),
        (lambda x: "4", WRONG, "differs"),
        (lambda x: x.double(), WRONG, "raised an error"),
        (lambda: 0, WRONG, "raised an error"),
        (in_place, WRONG, "changes an array"),
    ],
)
def test_verdicts(function, status, words):
    verdict = EXERCISE.grade(function)
    assert verdict.status == status and words in verdict.message
    assert CASES[0][0].tolist() == [2]


def test_a_failure_shows_the_first_input_that_fails():
    assert EXERCISE.grade(np.square).evidence.split() == (
        ["x", "=", "[1.,", "3.]", "expected", "=", "[2.,", "6.]", "yours", "=", "[1.,", "9.]"]
    )


def test_only_a_correct_function_is_used_and_the_reader_is_told(capsys):
    calls = []
    mine = EXERCISE.use(lambda x: calls.append(x) or [v + v for v in x])
    assert mine([7]).shape == (1,) and calls[-1] == [7]
    assert [EXERCISE.use(f) for f in (np.square, double)] == [double, double]
    assert capsys.readouterr().out.splitlines() == [
        "double: using yours.",
        "double: yours does not pass yet, so the solution stands in.",
        "double: not attempted, so the solution stands in.",
    ]


def test_a_saved_notebook_gives_its_functions_and_runs_nothing_else(tmp_path):
    cells = [
        "import numpy as np\nTWO = 2\nprint(1 / 0)",
        "def broken(:",
        "import no_such_module\ndef double(x):\n    return np.multiply(TWO, x)\nraise SystemExit",
    ]
    path = tmp_path / "lesson.ipynb"
    assert definitions(path) == {}
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), path)
    assert EXERCISE.grade(definitions(path)["double"]).status == CORRECT


def test_a_quiz_explains_each_answer_and_counts_the_first():
    question = Question("1 + 1?", "2", "Count.", {"1": "That is 1 × 1.", "11": "That is text."})
    sheet = AnswerSheet(Quiz(question, question))
    _, _, first, feedback, _, second, _, score = sheet.children
    first.value = "11"
    assert "That is text." in feedback.outputs[0]["data"]["text/markdown"]
    first.value = second.value = "2"
    assert "Count." in feedback.outputs[0]["data"]["text/markdown"]
    assert "1 of 2 right" in score.value
