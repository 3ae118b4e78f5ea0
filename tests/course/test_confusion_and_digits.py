"""The drawings of confusion matrices and of digits."""

import itertools

import numpy as np
import pytest
from matplotlib.cbook import is_math_text
from support.labs import collisions

from svmcourse import plots
from svmcourse.plots.confusion import confusion
from svmcourse.plots.digits import PITCH, digits, sheet


def drawn(counts, classes, inches=5):
    picture, (ax,) = plots.panels("", size=(inches, inches))
    confusion(ax, np.array(counts), classes)
    picture.agg.draw()
    return picture, ax


def test_rows_are_actual_from_the_top_and_labels_stay_as_typed():
    _, ax = drawn([[5, 3], [0, 7]], ["$5-$10", "<b>"])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "5", (1, 0): "3", (0, 1): "0", (1, 1): "7"}
    assert ax.yaxis_inverted() and ax.get_ylabel() == "actual"
    for ticks in ax.get_xticklabels(), ax.get_yticklabels():
        assert not any(is_math_text(tick.get_text()) for tick in ticks)
        assert [tick.get_text().replace("\\", "") for tick in ticks] == ["$5-$10", "<b>"]


@pytest.mark.parametrize("N", [2, 10, 30])
def test_counts_and_labels_do_not_overlap(N):
    counts = 999 * np.eye(N, dtype=int) + 120 * np.eye(N, k=1, dtype=int)
    picture, ax = drawn(counts, [f"species {i}" for i in range(N)], inches=max(5, N / 4 + 1))
    assert collisions(picture) == []
    boxes = [tick.get_window_extent() for tick in ax.get_yticklabels()]
    assert not any(a.overlaps(b) for a, b in itertools.pairwise(boxes))


@pytest.mark.parametrize("m", [1, 4, 50])
def test_digits_fill_the_sheet_in_reading_order_as_far_as_they_fit(m):
    _, (ax,) = plots.panels("")
    sheet(ax, rows=2, columns=3)
    X = np.zeros((m, 8, 8))
    X[:, 0, 7] = 16  # ink in the top right corner
    digits(ax, X.reshape(m, 64), captions=range(m))
    places = [divmod(i, 3) for i in range(min(m, 6))]
    ink = np.argwhere(ax.images[0].get_array()[..., 0] < 50)
    assert ink.tolist() == [[PITCH * i + 1, PITCH * j + 8] for i, j in places]
    assert len(ax.texts) == len(places)
