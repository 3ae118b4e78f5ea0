"""What lesson 18 tells the reader to expect from its labs."""

import re

import numpy as np
import pytest
from support.labs import drag, whole_range, words

from svmcourse.exercises import regression_and_novelty as exercises
from svmcourse.labs import regression_and_novelty as labs
from svmcourse.plots import style
from svmlib import RBF, SVR, OneClassSVM, QuantileSVR


def curve(lab):
    lines = lab.picture.axes[0].lines
    (f,) = (line for line in lines if line.get_linewidth() == style.BOUNDARY["linewidth"])
    return f.get_ydata()


def support_vectors(lab):
    return int(re.search(r"(\d+) of 40", words(lab))[1])


def fractions(lab):
    return [float(number) / 100 for number in re.findall(r"([\d.]+)%", words(lab))]


def test_the_exercises_pose_the_problems_that_the_library_solves():
    X, y = labs.wave()
    for problem, model in (
        (exercises.tube_problem(y, 2, 0.2), SVR(2, 0.2, RBF(1))),
        (exercises.quantile_problem(y, 2, 0.8), QuantileSVR(2, 0.8, RBF(1))),
    ):
        f, _ = labs.regress(X, problem, 1)
        assert f(labs.ALONG) == pytest.approx(model.fit(X, y).predict(labs.ALONG), abs=1e-4)


def test_a_wider_tube_has_fewer_support_vectors_and_ends_level():
    lab, counts = labs.tube(), []
    for epsilon in (0, 0.1, 0.3, 1, 1.6):
        lab.set(epsilon=epsilon)
        counts.append(support_vectors(lab))
    assert counts == sorted(counts, reverse=True) and (counts[0], counts[-1]) == (40, 0)
    assert np.ptp(curve(lab)) < 1e-9


def test_a_sample_has_no_pull_inside_the_tube_and_a_capped_one_outside():
    lab, (X, y) = labs.tube(), labs.wave()
    ax, x, before = lab.picture.axes[0], X[22, 0], curve(lab)
    inside = np.interp(x, labs.ALONG[:, 0], before) + 0.15
    drag(lab, ax, (x, y[22]), (x, inside))
    assert curve(lab) == pytest.approx(before, abs=1e-4)
    drag(lab, ax, (x, inside), (x, 1.5))
    pulled = curve(lab)
    assert 0.02 < np.abs(pulled - before).max() < 0.5
    drag(lab, ax, (x, 1.5), (x, 2.9))
    assert curve(lab) == pytest.approx(pulled, abs=1e-4)
    lab.set(C=100, sigma=0.2)
    assert curve(lab).max() > 2.5


def test_quantiles_keep_their_bound_and_spread_with_the_noise():
    lab, curves = labs.quantile(), []
    for tau in (0.1, 0.3, 0.5, 0.7, 0.9):
        lab.set(tau=tau)
        assert tau - 0.03 <= fractions(lab)[0] <= tau
        curves.append(curve(lab))
    spread = curves[-1] - curves[0]
    assert spread[-30:].mean() > 3 * spread[:30].mean() > 0


def test_a_wiggly_quantile_keeps_its_promise_on_the_training_samples_only():
    lab = labs.quantile()
    lab.set(tau=0.1, sigma=0.1)
    training, held_out = fractions(lab)
    assert training < 0.03 and held_out > 0.18


def test_nu_lies_between_the_outliers_and_the_support_vectors():
    lab = labs.novelty()
    for nu in whole_range(lab.controls["nu"]):
        lab.set(nu=nu)
        outliers, support, _ = fractions(lab)
        assert outliers <= nu <= support


def test_a_small_sigma_raises_false_alarms_and_a_large_one_takes_in_the_gap():
    lab = labs.novelty()
    lab.set(nu=0.05, sigma=0.2)
    outliers, support, false_alarms = fractions(lab)
    assert outliers == 0 and support > 0.5 and false_alarms > 0.5
    lab.set(sigma=5)
    assert fractions(lab)[2] < 0.1
    for sigma, verdict in ((0.2, -1), (5, 1)):
        assert OneClassSVM(0.05, RBF(sigma)).fit(labs.clouds()).predict([[0, 0]]) == [verdict]
