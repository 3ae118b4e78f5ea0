"""Lesson 14's drawing pad."""

from functools import cache

import numpy as np

from svmlib import RBF, SVC, OneVsOne
from svmlib.arrays import Matrix

from .. import datasets, plots
from ..handwriting import as_sample, slanted
from ..plots import digits, style
from ..widgets import Lab, Pointer, controls

PEN: style.Style = {"color": style.INK, "linewidth": 9, "solid_capstyle": "round"}
BAR: style.Style = {"color": style.GREY, "linewidth": 13, "solid_capstyle": "butt"}
WINNER: style.Style = BAR | {"color": style.GREEN}


@cache
def reader() -> OneVsOne:
    """Trained on every digit, and on copies that lean to the left and to the right."""
    data = datasets.digits()
    X = np.vstack([slanted(data.X, lean) for lean in (-1, 0, 1)])
    return OneVsOne(SVC(C=10, kernel=RBF(sigma=25))).fit(X, np.tile(data.y, 3))


def small_three() -> Matrix:
    """Two arcs, in the pad's upper left."""
    upper, lower = np.radians(np.linspace(150, -90, 16)), np.radians(np.linspace(90, -150, 16))
    x = 0.27 + 0.12 * np.cos([*upper, *lower])
    return np.column_stack([x, np.r_[0.79 + 0.11 * np.sin(upper), 0.56 + 0.12 * np.sin(lower)]])


class Pad:
    """The strokes so far. It starts with an example, which the reader's first stroke replaces."""

    def __init__(self, ax: object) -> None:
        self.ax, self.strokes, self.example = ax, [small_three()], True

    def clear(self) -> None:
        self.strokes, self.example = [], False

    def __call__(self, pointer: Pointer) -> None:
        if pointer.ax is not self.ax:
            return
        if self.example:
            self.clear()
        if pointer.kind == "down" or not self.strokes:
            self.strokes.append(pointer.path)
        else:
            self.strokes[-1] = np.vstack([self.strokes[-1], pointer.path])


def draw_a_digit() -> Lab:
    picture, (paper, seen, duels) = plots.panels(
        "A pad to draw a digit on, its 64 features, and the votes of the 45 SVMs.",
        columns=3,
        size=(10, 4.3),
        width_ratios=(4, 2.6, 3),
    )
    paper.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xticks=[], yticks=[], title="draw here")
    digits.sheet(seen, 1, 1)
    seen.set_title("what the SVMs see")
    duels.set(xlim=(0, 9.3), ylim=(9.6, -0.6), xticks=range(0, 10, 3), yticks=range(10))
    duels.set(xlabel="votes", ylabel="digit")
    plots.legend(picture, {"the winner's votes": WINNER, "the other digits' votes": BAR})
    pad, model = Pad(paper), reader()

    def draw(normalise: bool) -> None:
        duels.set_title("nothing drawn yet")
        if not pad.strokes:
            return
        for stroke in pad.strokes:
            path = np.vstack([stroke[0] + 1e-3, stroke])  # so that a click shows as a dot
            plots.line(paper, path[:, 0], path[:, 1], PEN)
        x = as_sample(pad.strokes, normalise)[None]
        digits.digits(seen, x)
        winner, ends = model.predict(x)[0], np.column_stack([model.votes(x)[0], range(10)])
        plots.segments(duels, ends * [0, 1], ends, BAR)
        plots.line(duels, [0, ends[winner, 0]], [winner, winner], WINNER)
        duels.set_title(f"read as {winner}")

    clear, normalise = (
        controls.button("Clear", pad.clear),
        controls.switch("centre and scale", True),
    )
    return Lab(picture, draw, on_pointer=pad, clear=clear, normalise=normalise)
