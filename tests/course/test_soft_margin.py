"""What lesson 05 tells the reader to expect from its labs."""

import re

import numpy as np
from support.labs import drag, words

from svmcourse.labs import soft_margin
from svmcourse.plots import style
from svmcourse.sweeps import LEVELS, LINEAR_C

OUTLIER = (-0.05, -0.5)


def widths(lab):
    return [float(width) for width in re.findall(r"width (\S+)", words(lab))]


def test_an_outlier_in_the_other_cloud_ends_the_hard_margin_but_not_the_soft_one():
    lab = soft_margin.outlier()
    _, before = widths(lab)
    drag(lab, lab.picture.axes[0], OUTLIER, (-0.7, -0.4))
    assert "no hard margin exists" in words(lab)
    (after,) = widths(lab)
    assert abs(after - before) < 0.2


def test_a_large_C_turns_the_soft_margin_into_the_hard_one():
    lab = soft_margin.outlier()
    hard, soft = widths(lab)
    assert soft > 5 * hard
    lab.set(C=1000)
    assert widths(lab) == [hard, hard]


def test_a_small_C_rings_most_samples():
    lab = soft_margin.outlier()
    lab.set(C=0.1)
    lines = lab.picture.axes[1].lines
    (rings,) = (line for line in lines if line.get_markersize() == style.SUPPORT["markersize"])
    assert 20 < len(rings.get_xdata()) < 31


def test_the_clean_set_stops_changing_at_C_5():
    *_, last = weights = [LINEAR_C.fit(C, "clean").w_ for C in LINEAR_C.values]
    settled = [np.allclose(w, last, atol=1e-4) for w in weights]
    assert settled == [C >= 5 for C in LINEAR_C.values]


def test_at_the_lowest_C_every_sample_is_a_support_vector():
    assert all(len(LINEAR_C.fit(0.01, level).support_) == 60 for level in LEVELS)
