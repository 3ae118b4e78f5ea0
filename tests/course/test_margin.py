"""What lesson 01 tells the reader to expect from its labs."""

import math
import re

import numpy as np
import pytest
from support.labs import drag, words

from svmcourse.exercises.margin import margin_width, signed_distance
from svmcourse.labs import margin
from svmlib import SVC

X, y = margin.samples()
BEST = SVC(math.inf).fit(X, y)
RINGS = (-0.9, 0.3), (0.9, -0.65)


def laid_through(*ends):
    lab = margin.your_line()
    for ring, end in zip(RINGS, ends, strict=True):
        drag(lab, lab.picture.axes[0], ring, end)
    return lab


def widths(lab):
    return [float(width) for width in re.findall(r"\d\.\d{3}", words(lab))]


@pytest.mark.parametrize("heights", [(0.8, -0.8), (-0.8, 0.8)])
def test_the_record_is_equalled_on_the_record_holder_with_the_rings_either_way_round(heights):
    ends = [(-(BEST.w_[1] * x2 + BEST.b_) / BEST.w_[0], x2) for x2 in heights]
    assert widths(laid_through(*ends)) == [0.642, 0.642]


def test_no_nearby_line_beats_the_record():
    nudges = 0.05 * np.random.default_rng(0).normal(size=(500, 3))
    tries = [margin_width(BEST.w_ + nudge[:2], BEST.b_ + nudge[2], X, y) for nudge in nudges]
    assert 0.63 < max(tries) < 2 / np.linalg.norm(BEST.w_)


def test_two_discs_and_a_triangle_touch_the_widest_margin():
    assert sorted(y[y * BEST.decision_function(X) < 1.1]) == [-1, -1, 1]


def test_a_line_through_a_class_has_no_margin_and_one_point_is_no_line():
    assert "no margin" in words(laid_through((0.6, 0.9), (0.6, -0.9)))
    assert "Drag the orange rings apart" in laid_through((0, 0), (0, 0)).screen.message


def test_the_readers_function_does_the_measuring():
    doubled = margin.your_line(lambda *given: list(2 * signed_distance(*given)))
    assert widths(doubled)[0] == pytest.approx(2 * widths(margin.your_line())[0], abs=0.002)


def test_line_2_is_canonical_at_the_scale_that_the_lesson_gives():
    lab = margin.scaling()
    lab.set(s=1.6)
    assert "‖w‖ = 4.00, smallest y·f(x) = 1.00" in words(lab)
