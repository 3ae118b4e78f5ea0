"""Lesson 08's pictures of feature maps."""

import math
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from svmlib import SVC
from svmlib.arrays import Labels, Matrix

from .. import plots, synthetic
from ..plots import Picture, style

EDGE = 1.45
LIMITS = (-EDGE, EDGE, -EDGE, EDGE)
DATA = {"rings": synthetic.rings(), "XOR": synthetic.xor()}

FeatureMap = Callable[[Matrix], Matrix]


def seen_from_below(ax: Axes, svm: SVC, phi: FeatureMap, X: Matrix, y: Labels) -> None:
    """An SVM that was trained on φ(X), drawn in the plane of X."""
    plots.boundary(ax, plots.surface(ax, lambda X: phi(X) @ svm.w_ + svm.b_, steps=60))
    plots.points(ax, X, y)
    plots.dots(ax, X[svm.support_], style.SUPPORT)


def no_line_will_do() -> Picture:
    picture, axes = plots.panels(
        "Two rings, and four clouds in a chequered pattern. No line separates either.",
        columns=2,
        limits=LIMITS,
    )
    for ax, (name, (X, y)) in zip(axes, DATA.items(), strict=True):
        plots.points(ax, X, y)
        ax.set_title(name)
    plots.legend(picture, plots.CLASSES)
    return picture


def parabola() -> Picture:
    picture, (flat, lifted) = plots.panels(
        "Samples on a line are lifted onto a parabola, where a line separates them.",
        columns=2,
        size=(9, 3.6),
    )
    x = np.array([-2, -1.7, -1.4, -0.6, -0.2, 0.3, 0.6, 1.4, 1.8])
    y, along = np.where(abs(x) > 1, 1, -1), np.linspace(-2.3, 2.3)
    flat.axhline(0, color=style.GREY, linewidth=1)
    flat.plot([-1, -1, np.nan, 1, 1], [-0.2, 0.2, np.nan, -0.2, 0.2], **style.BOUNDARY)
    flat.set(xlim=(-2.3, 2.3), ylim=(-1, 1), yticks=[], xlabel="x", title="one feature: two cuts")
    lifted.plot(along, along**2, color=style.GREY, linewidth=1)
    lifted.axhline(1, **style.BOUNDARY)
    lifted.set(xlim=(-2.3, 2.3), xlabel="x", ylabel="x²", title="two features: one line")
    plots.points(flat, np.column_stack([x, 0 * x]), y, scale=1.3)
    plots.points(lifted, np.column_stack([x, x**2]), y, scale=1.3)
    plots.legend(picture, plots.CLASSES | {"boundary x² = 1": style.BOUNDARY})
    return picture


def one_map_for_all(phi: FeatureMap) -> Picture:
    """Hard margins on φ(X), for three data sets."""
    picture, axes = plots.panels(
        "One quadratic map separates the rings, XOR and a tilted oval.", 3, 1, (9, 4), LIMITS
    )
    X, y = DATA["rings"]
    oval = X @ [[0.8, 0.45], [0, 0.55]] + [0.15, -0.15], y
    for ax, (name, (X, y)) in zip(axes, (DATA | {"a tilted oval": oval}).items(), strict=True):
        seen_from_below(ax, SVC(math.inf).fit(phi(X), y), phi, X, y)
        ax.set_title(name)
        ax.label_outer()
    plots.legend(picture)
    return picture
