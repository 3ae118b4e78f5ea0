"""Lesson 12's output codes: flipping bits, and how many go wrong together on real data."""

import numpy as np
from matplotlib.axes import Axes

from svmlib import codes
from svmlib.arrays import Indices, Matrix, Vector

from .. import plots
from ..plots import Picture, style
from ..plots.digits import digits, sheet
from ..widgets import Lab, Pointer, controls

CODE = codes.exhaustive_code(5)
N, BITS = CODE.shape
OUTPUTS = N + 0.5  # the row of the classifiers' outputs, a little below the codewords
TILE: style.Style = {"linestyle": "none", "marker": "s", "markersize": 25, "markeredgewidth": 0}
PLUS = TILE | {"color": style.tint(style.RED, 0.4)}
MINUS = TILE | {"color": style.tint(style.BLUE, 0.4)}
FLIPPED = style.HANDLE | {"marker": "s", "markersize": 25}
BAR: style.Style = {"color": "#BBBBBB", "linewidth": 16, "solid_capstyle": "butt"}
NEAREST = BAR | {"color": style.GREEN}
DISTANCES = {name.capitalize(): name for name in ("hamming", "euclidean", "cosine", "manhattan")}


def tiles(ax: Axes, row: float, bits: Vector) -> None:
    """A row of coloured squares, each with its sign."""
    places = np.column_stack([np.arange(1, len(bits) + 1), np.full(len(bits), row)])
    for here, look, sign in ((bits > 0, PLUS, "+"), (bits < 0, MINUS, "_")):
        plots.dots(ax, places[here], look)
        plots.dots(ax, places[here], TILE, 0.4, marker=sign, color=style.INK, markeredgewidth=1.5)


def verdict(nearest: Indices, truth: int) -> str:
    names = ", ".join(map(str, nearest))
    if len(nearest) > 1:
        return f"a tie: {names}"
    return f"class {names}: {'right' if nearest[0] == truth else 'wrong'}"


def flip_bits() -> Lab:
    picture, (table, bars) = plots.panels(
        "Five codewords, the classifiers' outputs, and the distance from the outputs to each word.",
        columns=2,
        size=(10, 4),
        width_ratios=(3, 1),
        sharey=True,
    )
    table.set(xlim=(0.4, BITS + 0.6), ylim=(OUTPUTS + 0.7, -0.7), xticks=range(1, BITS + 1))
    table.set_yticks([*range(N), OUTPUTS], [*(f"class {c}" for c in range(N)), "outputs f"])
    table.set_xlabel("bit (click a column to flip its output)")
    bars.set(xlim=(0, 1.4), xticks=[], xlabel="distance from f")
    for row, word in enumerate(CODE):
        tiles(table, row, word)
    small = {"markersize": 13}
    keys = {"+1": PLUS | small, "−1": MINUS | small, "wrong output": FLIPPED | small}
    plots.legend(picture, keys | {"nearest codeword": NEAREST | {"linewidth": 10}})
    wrong = np.arange(BITS) < 3

    def flip(pointer: Pointer) -> None:
        if pointer.kind == "down" and pointer.ax is table:
            wrong[np.clip(round(pointer.xy[0]), 1, BITS) - 1] ^= True

    def draw(truth: int, distance: str, size: float) -> None:
        f = np.where(wrong, -size, 1) * CODE[truth]
        tiles(table, OUTPUTS, f)
        plots.dots(table, [(bit + 1, OUTPUTS) for bit in np.flatnonzero(wrong)], FLIPPED)
        far = codes.distances(f, CODE, distance)
        nearest = np.isclose(far, far.min())
        ends = np.column_stack([far / far.max(), np.arange(N)])
        for here, look in ((nearest, NEAREST), (~nearest, BAR)):
            plots.segments(bars, ends[here] * [0, 1], ends[here], look)
        for (x, row), value in zip(ends, far, strict=True):
            bars.text(x + 0.04, row, f"{round(abs(value), 2):g}", va="center")
        table.set_title(f"true class {truth}; {wrong.sum()} of {BITS} wrong, with |f| = {size:g}")
        bars.set_title(verdict(np.flatnonzero(nearest), truth))

    return Lab(
        picture,
        draw,
        on_pointer=flip,
        truth=controls.choice("true class", range(N)),
        distance=controls.choice("distance", DISTANCES),
        size=controls.slider("|f| of the wrong outputs", (0.1, 0.2, 0.5, 1, 1.5, 2, 3), 1),
        clear=controls.button("mend all bits", lambda: wrong.fill(False)),
    )


def samples(X: Matrix) -> Picture:
    picture, (ax,) = plots.panels("Some of the handwritten digits.", size=(9, 1.3))
    sheet(ax, rows=2, columns=16)
    digits(ax, X)
    return picture


def wrong_bits(real: Matrix, independent: Matrix) -> Picture:
    """From two tables that say which bits of which samples are wrong."""
    picture, (ax,) = plots.panels(
        "Real bit errors pile up on a few samples. Independent ones would spread out.",
        size=(9, 3.4),
    )
    looks = {
        "as they came": (real, -0.2, {"color": style.RED}),
        "each column shuffled": (independent, 0.2, {"color": style.SKY, "hatch": "//"}),
    }
    for label, (table, shift, look) in looks.items():
        counts = np.bincount(table.sum(axis=1), minlength=9)[1:]
        ax.bar_label(ax.bar(np.arange(len(counts)) + 1 + shift, counts, 0.4, label=label, **look))
    ax.axvline(codes.correctable_errors(CODE) + 0.5, **style.MARGIN, label="the guarantee ends")
    ax.set(xlabel="wrong bits in one sample", ylabel="held-out samples", xticks=range(1, 9))
    ax.margins(y=0.12)
    ax.legend()
    return picture
