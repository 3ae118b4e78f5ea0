"""What lesson 05 tells the reader to expect from its labs."""

import re

from support.labs import drag, words

from svmcourse.labs import soft_margin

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
