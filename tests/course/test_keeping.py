"""What a notebook keeps of quizzes, labs and widgets. tests/browser saves and reopens for real."""

import ipywidgets as widgets
import pytest
from ipywidgets.embed import embed_data

from svmcourse.exercises import Question, Quiz
from svmcourse.exercises.quiz import AnswerSheet
from svmcourse.labs import sweeps
from svmcourse.server import keep_stills
from svmcourse.stills import STILLS, WIDGET_STATE, WIDGET_VIEW, is_note
from svmcourse.widgets.keeper import keeper

SUM = Question("1 + 1?", "2", "Count.", {"1": "That is 1 × 1.", "11": "That is text."}, "00_start")
PRODUCT = Question("2 * 3 * 1?", "6", "Multiply.", {"5": "That is 2 + 3.", "1": "Too few."})


def restart():
    """A new kernel, to which the browser has told what the notebook holds."""
    saved = keeper().recall("")
    keeper.cache_clear()
    keeper().saved = saved


def markdown(place):
    return "".join(output["data"]["text/markdown"] for output in place.outputs)


def test_a_quiz_explains_each_answer_counts_the_first_and_lists_the_missed():
    sheet = AnswerSheet(Quiz(SUM, PRODUCT))
    sheet.choices[0].value = "11"
    assert "That is text." in markdown(sheet.feedback[0]) and "1 to go" in markdown(sheet.score)
    sheet.choices[0].value, sheet.choices[1].value = "2", "6"
    assert "Count." in markdown(sheet.feedback[0])
    score = markdown(sheet.score)
    assert "1 of 2 right" in score and score in sheet.still["data"]["text/markdown"]
    assert score.endswith("- Question 1: 1 + 1? See [lesson 00](00_start.ipynb).")


def test_an_answer_outlives_the_kernel_and_stays_with_its_question():
    sheet = AnswerSheet(Quiz(SUM, PRODUCT))
    sheet.choices[0].value = "1"
    sheet.choices[0].value = "11"
    restart()
    sheet = AnswerSheet(Quiz(PRODUCT, SUM))
    assert [choice.value for choice in sheet.choices] == [None, "11"]
    assert "0 of 1 right" in markdown(sheet.score) and not keeper().changed


def test_answers_to_questions_that_changed_do_not_count_but_are_shown():
    keeper().saved = {"answer: 1 + 1?": ["two", "two"], "answer: Gone?": ["Yes", "No"]}
    sheet = AnswerSheet(Quiz(SUM, PRODUCT))
    assert "right at" not in (score := markdown(sheet.score))
    assert "1 + 1? **two**" in score and "Gone? **Yes**" in score


def test_clearing_asks_first_and_spares_other_quizzes():
    sheet, other = AnswerSheet(Quiz(SUM)), AnswerSheet(Quiz(PRODUCT))
    sheet.choices[0].value, other.choices[0].value = "1", "6"
    for button in (sheet.clear, sheet.keep, sheet.clear):
        button.click()
        assert sheet.choices[0].value == "1"
    sheet.clear.click()
    assert sheet.choices[0].value is None and not markdown(sheet.score)
    restart()
    assert keeper().saved == {"answer: 2 * 3 * 1?": ["6", "6"]}


def output(widget):
    bundle = widget._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def save(outputs, metadata, source="import svmcourse"):
    notebook = {"metadata": metadata, "cells": [{"source": source, "outputs": outputs}]}
    keep_stills({"type": "notebook", "content": notebook})
    return notebook["cells"][0]["outputs"]


def test_a_lab_is_saved_as_last_seen_under_one_note():
    shown = output(lab := sweeps.linear_c())
    lab.set(value=20)
    metadata = {STILLS: {lab.model_id: lab.screen.still}}
    note, picture = saved = save([shown], metadata)
    assert is_note(note) and "C: 20" in note["data"]["text/html"] and not metadata
    assert WIDGET_VIEW not in picture["data"] and save(list(saved), {}) == saved


@pytest.mark.parametrize("source", ["import svmcourse", "import os"])
def test_the_readers_own_widgets_are_saved_with_their_state(source):
    one, two, lab = widgets.IntSlider(3), widgets.IntText(), sweeps.linear_c()
    link, box = widgets.jslink((one, "value"), (two, "value")), widgets.HBox([one, two])
    state = embed_data([box, lab, link, keeper()], state=None)["manager_state"]
    outputs = save([output(box), output(lab)], {"widgets": {WIDGET_STATE: state}}, source)
    assert WIDGET_VIEW in outputs[0]["data"]
    assert {w.model_id for w in (box, one, one.layout, two, link)} <= state["state"].keys()
    ours = {lab.screen.model_id, keeper().model_id}
    assert bool(ours & state["state"].keys()) == (source == "import os")
