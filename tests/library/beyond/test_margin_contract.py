"""What the large-margin extensions share: checked settings, and scikit-learn's conventions."""

import math

import pytest

from svmlib.beyond.crammer_singer import CrammerSingerSVC
from svmlib.beyond.one_class import OneClassSVM
from svmlib.beyond.regression import SVR, QuantileSVR
from svmlib.beyond.transductive import TransductiveSVC


@pytest.mark.parametrize(
    ("model", "name", "value"),
    [
        (SVR, "epsilon", -1),
        (SVR, "C", math.inf),
        (QuantileSVR, "tau", 0),
        (QuantileSVR, "tau", 1),
        (OneClassSVM, "nu", 0),
        (OneClassSVM, "nu", 1.5),
        (CrammerSingerSVC, "C", math.inf),
        (CrammerSingerSVC, "tol", 0),
        (TransductiveSVC, "C_unlabelled", -1),
        (TransductiveSVC, "positive_fraction", 2),
    ],
)
def test_a_bad_setting_is_named(model, name, value):
    with pytest.raises(ValueError, match=name):
        model(**{name: value}).fit([[0], [1]], [0, 1])
