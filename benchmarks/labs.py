"""Every lab's slowest frame, beside one frame of the one-panel `interact` baseline.

Both sides are timed in this process, from new values to an encoded picture.
"""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import matplotlib.pyplot as plt

from svmcourse.sweeps import LEVELS, RBF_C
from svmcourse.widgets import Lab
from tests.support.labs import all_labs, whole_range

from .interact_baseline import figure
from .row import Row, timed


def baseline() -> None:
    """What the inline backend does with a figure."""
    figure(RBF_C, 0.8, LEVELS[-1:]).savefig(io.BytesIO(), format="png", bbox_inches="tight")
    plt.close()


def heaviest(lab: Lab) -> float:
    """Move each control in turn to its slowest value, twice over."""
    seconds = timed(lab.redraw)[0]
    for name in 2 * list(lab.values):
        for value in whole_range(lab.controls[name]):
            before = lab.values[name]
            cost = timed(partial(frame, lab, name, value))[0]
            seconds = max(seconds, cost)
            lab.set(**{name: value if cost == seconds else before})
    return seconds


def frame(lab: Lab, name: str, value: Any) -> None:
    lab._stage._captions.clear()  # as if these numbers had never been shown
    lab.set(**{name: value})


def rows() -> Iterator[Row]:
    peer = timed(baseline, budget=2)[0]
    for name, make in all_labs().items():
        if not name.startswith("sweeps."):
            yield Row("other labs", name, heaviest(make()), peer)
