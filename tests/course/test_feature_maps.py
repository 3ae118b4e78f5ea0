"""What lesson 08 tells the reader to expect from its labs."""

import re

import numpy as np
import pytest
from support.labs import drag, words

from svmcourse.exercises.feature_maps import labellings, phi
from svmcourse.labs import feature_maps_cover as cover
from svmcourse.labs import feature_maps_lift as space
from svmcourse.labs.feature_maps import DATA
from svmlib.features import cover_count, quadratic_map


def test_each_data_set_needs_its_own_feature():
    lab, separated = space.lift(), set()
    for data in DATA:
        for feature in space.MAPS:
            lab.set(data=data, feature=feature)
            if "no plane" not in words(lab):
                separated.add((data, feature))
    assert separated == {("rings", "x₁² + x₂²"), ("XOR", "x₁x₂")}


def test_nothing_separates_the_rings_while_they_lie_flat():
    lab = space.lift()
    lab.set(height=0)
    assert "no plane" in words(lab)


def test_dragging_moves_the_sliders_wraps_the_turn_and_stops_the_tilt():
    lab = space.lift()
    left, right = lab.picture.axes
    drag(lab, right, (0, 0), (1, 1))
    assert (lab.values["turn"], lab.values["tilt"]) == (24, 15)
    drag(lab, left, (0, 0), (0.3, 0), (0.75, -0.3))
    assert (lab.values["turn"], lab.values["tilt"]) == (54, 27)
    drag(lab, left, (-1.8, 2), (1.8, -2))
    assert (lab.values["turn"], lab.values["tilt"]) == (-162, 90)


def test_the_named_views_show_what_the_lesson_says():
    X, _ = DATA["XOR"]
    Z = space.MAPS["x₁ + x₂"](X)
    np.testing.assert_allclose(Z @ space.camera(0, 90)[:2].T, X, atol=1e-12)
    assert np.linalg.matrix_rank(Z @ space.camera(-45, 0)[:2].T, tol=1e-9) == 1


def test_the_solutions_are_the_librarys_map_and_count():
    X, _ = DATA["rings"]
    np.testing.assert_allclose(phi(X), quadratic_map(X))
    assert all(labellings(m, d) == cover_count(m, d) for m in range(1, 9) for d in range(1, 9))


def test_twenty_points_need_nine_dimensions_for_an_even_chance():
    lab = cover.curve()
    for d, chance in (9, "50.0%"), (14, "99.0%"):
        lab.set(m=20, d=d)
        assert f"formula: {chance}" in words(lab)


def test_the_experiment_settles_on_the_formula():
    lab = cover.curve()
    for _ in range(14):
        lab.controls["more"].click()
    separable, tried = map(int, re.search(r"(\d+) of (\d+)", words(lab)).groups())
    assert tried == 300 and separable / tried == pytest.approx(0.5, abs=0.08)
