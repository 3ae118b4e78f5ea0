"""What lesson 14 tells the reader to expect from its drawing pad and from scikit-learn."""

import re

import nbformat
import numpy as np
import pytest
from support.labs import click, drag, words
from support.strokes import OUTLINES, drawn

from svmcourse import datasets
from svmcourse.exercises.svms_in_practice import shifted
from svmcourse.handwriting import as_sample, slanted
from svmcourse.labs.svms_in_practice_drawing import draw_a_digit, reader, small_three
from svmcourse.paths import NOTEBOOKS


def write(lab, strokes):
    """Each stroke arrives in one event, as it does when the mouse outruns the kernel."""
    to_picture = lab.picture.axes[0].transData - lab.picture.transFigure
    for stroke in map(to_picture.transform, strokes):
        for kind, path in (("down", stroke[:1]), ("move", stroke), ("up", stroke[-1:])):
            lab.point(kind, path)


def test_the_scikit_learn_block_is_the_lessons_own_fit():
    cells, names = nbformat.read(NOTEBOOKS / "14_svms_in_practice.ipynb", 4).cells, {}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source.replace(", progress=progress", ""), names)
        if "model" in names:
            break
    (block,) = re.findall(r"```python\n(.*?)```", "\n".join(c.source for c in cells), re.DOTALL)
    exec(block, names)
    ours, theirs, X = names["model"], names["theirs"], names["X_test"]
    assert np.array_equal(theirs.predict(X), ours.predict(X))
    assert theirs.decision_function(X) == pytest.approx(ours.decision_function(X), abs=0.01)


def test_unsteady_digits_of_any_size_and_place_are_read():
    rng, labels = np.random.default_rng(7), np.repeat([digit for digit, _ in OUTLINES], 8)
    X = [as_sample(drawn(outline, rng)) for _, outline in OUTLINES for _ in range(8)]
    right = reader().predict(X) == labels
    assert right.mean() > 0.93
    assert all(right[labels == digit].mean() > 0.7 for digit in range(10))


def test_every_digit_can_be_drawn_on_the_pad_and_cleared():
    lab, rng = draw_a_digit(), np.random.default_rng(0)
    for digit, outline in dict(reversed(OUTLINES)).items():
        write(lab, drawn(outline, rng))  # the first drawing replaces the example
        assert f"read as {digit}" in words(lab)
        lab.controls["clear"].click()
        assert "nothing drawn yet" in words(lab)


def test_the_example_is_misread_without_its_preparation():
    lab = draw_a_digit()
    assert "read as 3" in words(lab)
    lab.set(normalise=False)
    assert "read as" in words(lab) and "read as 3" not in words(lab)


def test_closing_a_three_makes_an_eight():
    lab, three = draw_a_digit(), small_three()
    write(lab, [three])
    assert "read as 3" in words(lab)
    write(lab, [three * [-1, 1] + [0.54, 0]])
    assert "read as 8" in words(lab)


def test_a_letter_is_still_read_as_a_digit_with_every_vote():
    letter = np.array([[0.2, 0.1], [0.2, 0.9], [0.5, 0.4], [0.8, 0.9], [0.8, 0.1]])
    assert reader().votes([as_sample([letter])]).max() == 9


def test_a_dot_and_a_dash_are_drawings_but_a_click_beside_the_pad_is_not():
    lab = draw_a_digit()
    paper, _, votes = lab.picture.axes
    click(lab, votes, (3, 3))
    assert "read as 3" in words(lab)
    click(lab, paper, (0.5, 0.5))
    assert lab.error is None
    drag(lab, paper, (0.01, 0.5), (2, 0.5))
    assert lab.error is None and "read as" in words(lab)


def test_a_drawing_has_the_ink_and_the_place_of_the_real_digits():
    real = datasets.digits().with_classes(0).X
    zero = as_sample(drawn(OUTLINES[0][1], np.random.default_rng(0)))
    assert zero.sum() == pytest.approx(real.sum(axis=1).mean(), rel=0.05)
    assert np.corrcoef(zero, real.mean(axis=0))[0, 1] > 0.85


def test_shifting_and_slanting_move_the_ink_as_they_say():
    top_left = np.eye(64)[[1]]  # row 0, column 1
    assert shifted(top_left, 1, -1).argmax() == 8
    assert not shifted(top_left, -1, 0).any()
    assert np.array_equal(slanted(top_left, 1), np.eye(64)[[2]])
    assert np.array_equal(slanted(np.eye(64), 0), np.eye(64))
