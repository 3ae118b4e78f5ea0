"""What lesson 13 tells the reader to expect from its labs."""

import numpy as np
import pytest
from sklearn import metrics
from support.labs import click, drag, words

from svmcourse.exercises import evaluation as exercises
from svmcourse.labs import evaluation
from svmcourse.labs.evaluation_models import digit_predictions, tumour_scores


def test_the_solutions_agree_with_scikit_learn_and_the_digits_err_as_described():
    _, actual, predicted = digit_predictions()
    counts = exercises.count_confusions(actual, predicted, 10)
    P, R, F1, _ = metrics.precision_recall_fscore_support(actual, predicted)
    assert np.array_equal(counts, metrics.confusion_matrix(actual, predicted))
    assert np.allclose(exercises.precision_and_recall(counts), (P, R))
    assert exercises.macro_f1(counts) == pytest.approx(F1.mean())
    assert exercises.worst_confusion(counts) == (1, 9)
    assert counts[9, 1] == counts[9, 3] == 0
    assert (R.argmin(), P.argmin()) == (1, 9) and R[9] > 0.95


def test_a_click_shows_the_pictures_of_its_cell():
    lab = evaluation.mistakes()
    table, shown = lab.picture.axes
    click(lab, table, (9, 1))
    assert "actual 1, predicted 9: 19 pictures" in words(lab) and len(shown.images) == 1
    click(lab, table, (1, 9))
    assert "actual 9, predicted 1: 0 pictures" in words(lab) and not shown.images


def test_the_readers_function_makes_the_table():
    lab = evaluation.mistakes(lambda actual, predicted, N: 777 * np.eye(N))
    assert words(lab).splitlines().count("777") == 10


@pytest.mark.parametrize(
    ("t", "expected"),
    [
        (-5, ["FN 0", "TN 0", "precision 37%, recall 100%"]),
        (-2.7, ["FN 0", "FP 128", "precision 45%, recall 100%"]),
        (-2.6, ["FN 1"]),
        (1.1, ["FP 1"]),
        (1.2, ["FP 0", "FN 53", "TP 53", "TN 178", "precision 100%, recall 50%"]),
        (9, ["precision undefined, recall 0%"]),
    ],
)
def test_dragging_the_threshold_trades_misses_for_false_alarms(t, expected):
    lab = evaluation.threshold()
    drag(lab, lab.picture.axes[0], (0, 0.5), (t, 0.5))
    assert lab.values == {"t": t}
    assert set(expected) <= set(words(lab).splitlines())


def test_the_curve_is_scikit_learns():
    f, malignant = tumour_scores()
    P, R, _ = metrics.precision_recall_curve(malignant, f)
    curve = evaluation.threshold().picture.axes[1].lines[0]
    assert np.allclose(curve.get_xydata()[::-1], np.column_stack([R, P])[:-1])
