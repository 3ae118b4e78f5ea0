import numpy as np
import pytest
from sklearn import metrics as reference

from svmlib.metrics import (
    UndefinedMetricWarning,
    accuracy,
    classes_of,
    confusion_matrix,
    f1,
    precision,
    recall,
)

PAIRS = [
    (precision, reference.precision_score),
    (recall, reference.recall_score),
    (f1, reference.f1_score),
]


def test_cows_motorbikes_and_cars():
    names, counts = ["cow", "motorbike", "car"], np.array([[6, 0, 3], [1, 7, 0], [4, 1, 7]])
    actual = np.repeat(np.repeat(names, 3), counts.ravel())
    predicted = np.repeat(np.tile(names, 3), counts.ravel())
    assert (confusion_matrix(actual, predicted, names) == counts).all()
    assert accuracy(actual, predicted) == 20 / 29
    assert precision(actual, predicted, classes=names)[0] == 6 / 11
    assert recall(actual, predicted, classes=names)[0] == 6 / 9
    assert classes_of(actual, predicted).tolist() == ["car", "cow", "motorbike"]


@pytest.mark.filterwarnings("ignore::svmlib.metrics.UndefinedMetricWarning")
@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    actual, predicted = rng.choice(list("abcd"), 15), rng.choice(list("bcde"), 15)
    expected = reference.confusion_matrix(actual, predicted)
    assert (confusion_matrix(actual, predicted) == expected).all()
    assert accuracy(actual, predicted) == reference.accuracy_score(actual, predicted)
    for ours, theirs in PAIRS:
        expected = theirs(actual, predicted, average=None, zero_division=np.nan)
        np.testing.assert_allclose(ours(actual, predicted), expected)
        for average in ("macro", "weighted", "micro"):
            expected = theirs(actual, predicted, average=average, zero_division=0)
            assert ours(actual, predicted, average) == pytest.approx(expected)


def test_never_predicted_and_only_predicted_classes_show():
    actual, predicted = ["a", "a", "never"], ["a", "only", "a"]
    np.testing.assert_equal(precision(actual, predicted), [0.5, np.nan, 0])
    np.testing.assert_equal(recall(actual, predicted), [0.5, 0, np.nan])
    np.testing.assert_equal(f1(actual, predicted), [0.5, 0, 0])
    with pytest.warns(UndefinedMetricWarning, match=r"\['never'\]"):
        assert precision(actual, predicted, "macro") == pytest.approx(1 / 6)
    with pytest.warns(UndefinedMetricWarning, match=r"\['only'\]"):
        assert recall(actual, predicted, "macro") == pytest.approx(1 / 6)


def test_multilabel_accuracy_needs_every_label_right():
    assert accuracy([[1, 0], [1, 1]], [[1, 0], [0, 1]]) == 0.5


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: accuracy([1, 2], ["1", "2"]), "Text never equals a number"),
        (lambda: accuracy([1, 2], [1]), "shapes"),
        (lambda: accuracy([], []), "a label for each sample"),
        (lambda: accuracy([1, -1, 1], [0.3, -1.2, 0.8]), "continuous scores"),
        (lambda: f1([1, 2], [1, 2], "mean"), "average must be one of"),
        (lambda: confusion_matrix([1, 2], [1, 3], [1, 2]), "must list each"),
        (lambda: confusion_matrix([1, 2], [1, 2], [1, 2, 2]), "must list each"),
        (lambda: confusion_matrix([1, -1, 1], [0.3, -1.2, 0.8]), "continuous scores"),
        (lambda: recall(np.eye(2), np.eye(2)), "a column at a time"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
