"""The string lab and pictures of lesson 16."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from svmlib import SVC, Normalized, Spectrum, train_test_split
from svmlib.arrays import Matrix, Samples

from .. import datasets, plots
from ..plots import Picture, style
from ..plots.heatmap import HeatMap
from ..widgets import Lab, controls

STRONGEST = 7  # substrings that get a row of their own
LONGEST = 2_000  # letters in a typed sentence
TYPED: dict[str, Any] = {"family": "monospace", "va": "center"}
STEP: style.Style = {"linewidth": 11, "solid_capstyle": "butt"}
TOWARDS = {
    "towards negative": STEP | {"color": style.BLUE},
    "towards positive": STEP | {"color": style.RED},
}
SCORE: style.Style = style.sample(3) | {"markerfacecolor": style.INK, "markersize": 10}


def shared_runs(s: str, t: str, length: int = 3) -> Picture:
    picture, (ax,) = plots.panels(
        f"Two strings, with a line between equal runs of {length} letters.", size=(9, 2.8)
    )
    ax.set(xlim=(-1, max(len(s), len(t))), ylim=(-1.3, 1.3))
    ax.set_axis_off()
    for text, row in ((s, 1), (t, -1)):
        for i, letter in enumerate(text):
            ax.text(i, row, plots.literal(letter), size=20, ha="center", **TYPED)
    pairs = product(range(len(s) - length + 1), range(len(t) - length + 1))
    shared = [(i, j) for i, j in pairs if s[i : i + length] == t[j : j + length]]
    for n, (i, j) in enumerate(shared):
        colour, height = style.COLOURS[n % 6], 0.75 - 0.1 * (n % length)
        for start, side in ((i, height), (j, -height)):
            ax.plot([start - 0.3, start + length - 0.7], [side, side], color=colour, lw=3)
        ax.plot(np.add([i, j], (length - 1) / 2), [height, -height], color=colour, lw=1.3)
    ax.set_title(f"{len(shared)} pairs of equal runs of {length} letters")
    return picture


def gram_table(words: Sequence[str], K: Matrix) -> Picture:
    picture, (ax,) = plots.panels("The Gram matrix of a few words, as a table.", size=(7.5, 3.6))
    HeatMap(ax, {"s": words[::-1], "t": words}).paint(K[::-1], "{:g}", lower_is_better=True)
    ax.set_title("k(s, t): darker is more alike")
    return picture


@cache
def review_model() -> tuple[SVC, Samples]:
    """The lesson's SVM for film reviews, and the sentences that it was trained on."""
    reviews = datasets.sentence_polarity()
    X, _, y, _ = train_test_split(reviews.X, reviews.y, test_size=0.5)
    return SVC(C=1, kernel=Normalized(Spectrum(5))).fit(X, y), X


def steps_to_score(terms: dict[str, float], b: float) -> list[tuple[str, float]]:
    """b, the strongest of the terms by name, and the rest as one. Together they are f(x)."""
    known = [(f"“{u.replace(' ', '␣')}”", term) for u, term in terms.items() if term]
    rest = [term for _, term in known[STRONGEST:]]
    return [("b", b), *known[:STRONGEST], *([(f"{len(rest)} more", sum(rest))] if rest else [])]


def sentence(svm: Any = None, X: Any = None) -> Lab:
    """`svm` has a normalised spectrum kernel, and was fitted on the sentences X."""
    svm, X = review_model() if svm is None else (svm, X)
    spectrum = svm.kernel.kernel
    w = spectrum.weights(X, svm.beta_, normalized=True)
    picture, (names, ax) = plots.panels(
        "The score of a typed sentence, built up substring by substring.",
        columns=2,
        width_ratios=(1, 3.5),
        sharey=True,
    )
    names.set_axis_off()
    ax.set(xlim=(-2.5, 2.5), ylim=(STRONGEST + 2.7, -0.7), yticks=[], xlabel="running total")
    ax.axvline(0, **style.BOUNDARY | {"linewidth": 1})
    plots.legend(picture, TOWARDS | {"the score f(x)": SCORE})

    def draw(text: str) -> None:
        ax.set_title("")
        if len(text) > LONGEST:
            raise ValueError(f"Type at most {LONGEST:,} letters.")
        terms = spectrum.contributions(text.lower(), w, normalized=True)
        steps = steps_to_score(terms, svm.b_)
        for row, (name, term) in enumerate(steps):
            label = f"{plots.literal(name)} {term:+.2f}".replace(" -", " −")
            names.text(1, row, label, ha="right", **TYPED)
        sizes = np.array([term for _, term in steps])
        ends = np.column_stack([sizes.cumsum(), range(len(steps))])
        starts, f = ends - np.outer(sizes, [1, 0]), sizes.sum()
        plots.segments(ax, ends, np.add(ends, [0, 1]), {"color": style.GREY, "linewidth": 1})
        for rows, look in zip((sizes < 0, sizes >= 0), TOWARDS.values(), strict=True):
            plots.segments(ax, starts[rows], ends[rows], look)
        plots.dots(ax, [np.clip(f, -2.45, 2.45), len(steps)], SCORE)
        verdict = svm.classes_[int(f >= 0)] if len(steps) > 1 else "no known substring, so only b"
        ax.set_title(f"f(x) = {f:+.2f}: {verdict}".replace("-", "−"))

    return Lab(picture, draw, text=controls.text("sentence", "a warm and wonderful film"))
