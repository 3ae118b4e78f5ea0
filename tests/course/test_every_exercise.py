"""What must hold for every exercise and quiz, as the notebooks present them."""

import re

import nbformat
import pytest
from support.exercises import EXERCISES, QUIZZES

from svmcourse.exercises.attempt import outcome
from svmcourse.exercises.exercise import CORRECT, NOT_ATTEMPTED, WRONG
from svmcourse.exercises.saved import definitions
from svmcourse.paths import NOTEBOOKS
from svmcourse.source import pasteable

every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def lesson_namespace(name):
    """What the notebook that sets this exercise defines."""
    module, _, exercise = name.partition(".")
    (path,) = NOTEBOOKS.glob(f"??_{module}.ipynb")
    code = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    assert re.search(rf"exercises\.{exercise}\.check\({EXERCISES[name].name}\)", code)
    return definitions(path)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_stub_is_not_attempted_and_the_shown_solution_passes_when_pasted(name):
    exercise, names = EXERCISES[name], lesson_namespace(name)
    assert exercise.grade(names[exercise.name]).status == NOT_ATTEMPTED
    exec(pasteable(exercise.solution), names)
    assert exercise.grade(names[exercise.name]).status == CORRECT


@every_exercise
def test_each_named_mistake_gets_its_own_message(exercise):
    assert len(exercise.mistakes) >= 2
    for message, mistake in exercise.mistakes.items():
        assert exercise.grade(mistake)[:2] == (WRONG, message)
        assert not isinstance(outcome(mistake, exercise.cases[0]), Exception), message


@every_exercise
def test_no_constant_answer_passes(exercise):
    assert len(exercise.cases) >= 3
    for case in exercise.cases:
        answer = outcome(exercise.solution, case)
        assert not isinstance(answer, Exception)
        assert exercise.grade(lambda *_, answer=answer: answer).status == WRONG


@pytest.mark.parametrize("quiz", QUIZZES.values(), ids=QUIZZES)
def test_every_answer_is_explained(quiz):
    assert len(quiz.questions) >= 2
    for question in quiz.questions:
        assert len(set(question.answers)) == len(question.answers) >= 3
        assert question.why and all(question.wrong.values())
        assert not question.lesson or (NOTEBOOKS / f"{question.lesson}.ipynb").exists()
