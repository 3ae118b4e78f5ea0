"""What lesson 12 tells the reader to expect from its labs."""

import re

import numpy as np
import pytest
from support.labs import click, drag, words

from svmcourse.labs import multiclass, multiclass_codes
from svmcourse.plots.surface import on_grid
from svmlib import SVC

DISTANCES = ("hamming", "euclidean", "cosine", "manhattan")


def flip(lab, *bits):
    for bit in bits:
        click(lab, lab.picture.axes[0], (bit, multiclass_codes.OUTPUTS))


def verdicts(lab):
    found = []
    for distance in DISTANCES:
        lab.set(distance=distance)
        found.append(lab.picture.axes[1].get_title())
    return found


def errors(lab):
    return [float(error) for error in re.findall(r"error (\S+)%", words(lab))]


def test_on_hard_bits_three_errors_are_corrected_four_tie_and_five_mislead():
    lab = multiclass_codes.flip_bits()
    assert verdicts(lab) == ["class 0: right"] * 4
    flip(lab, 4)
    assert verdicts(lab) == ["a tie: 0, 1, 2"] * 4
    flip(lab, 5)
    assert verdicts(lab) == ["class 1: wrong"] * 4


def test_hesitant_errors_fool_only_hamming():
    lab = multiclass_codes.flip_bits()
    flip(lab, 4, 5)
    lab.set(size=0.2)
    assert verdicts(lab) == ["class 1: wrong"] + ["class 0: right"] * 3


def test_loud_errors_fool_euclidean_and_cosine():
    lab = multiclass_codes.flip_bits()
    lab.set(size=3)
    assert verdicts(lab) == ["class 0: right", "a tie: 1, 2", "a tie: 1, 2", "class 0: right"]


def test_four_errors_that_help_different_rivals_are_corrected():
    lab = multiclass_codes.flip_bits()
    lab.controls["clear"].click()
    flip(lab, 8, 12, 14, 15)
    assert "4 of 15 wrong" in words(lab)
    assert verdicts(lab) == ["class 0: right"] * 4


def test_one_vs_all_has_no_yes_in_the_centre_and_two_in_a_wedge():
    lab = multiclass.schemes()
    assert "yes: nobody" in words(lab)
    drag(lab, lab.picture.axes[0], (0, 0.2), (2.5, 3))
    assert "yes: 0, 1 →" in words(lab)


def test_a_class_in_the_middle_suits_only_one_vs_one_until_the_kernel_bends():
    lab = multiclass.schemes()
    lab.set(layout="one in the middle")
    one_vs_all, one_vs_one, code = errors(lab)
    assert 3 * one_vs_one < one_vs_all < code
    assert "yes: nobody → class 4" in words(lab)
    lab.set(kernel="RBF")
    assert max(errors(lab)) < 1


@pytest.mark.parametrize("layout", multiclass.CENTRES)
def test_colours_are_the_predictions_and_one_vs_one_ties_least(layout):
    _, (ax,) = multiclass.plots.panels("", limits=multiclass.LIMITS)
    teams = [multiclass.team(ax, make(SVC()), layout) for make in multiclass.SCHEMES.values()]
    for team in teams:
        predicted = on_grid(ax, team.model.predict, steps=200).values[..., 0]
        for c, region in enumerate(team.regions):
            assert np.array_equal(region.values > 0, predicted == c)
    assert np.argmin([np.mean(team.tied.values > 0) for team in teams]) == 1
    said_yes = on_grid(ax, teams[0].model.margins, steps=200).values >= 0
    assert np.array_equal(teams[0].tied.values > 0, said_yes.sum(axis=-1) != 1)
    assert said_yes[..., 4].any() == (layout == "in a circle")
