"""The pictures of lesson 02, and its lab on the feasible region."""

import math

import numpy as np
from matplotlib.axes import Axes

from svmlib import SVC
from svmlib.arrays import Labels, Matrix, Vector
from svmlib.primal import Line, hinge, objective

from .. import plots
from ..exercises.hard_margin_primal import widest_in_1d
from ..plots import Picture, style
from ..plots.linear import sides
from ..widgets import Drag, Lab, Pointer
from .margin import LIMITS

FEASIBLE = style.tint(style.GREEN, 0.3)
PATCH = {"color": FEASIBLE, "linewidth": 10, "solid_capstyle": "butt"}
BEST = style.sample(2) | {"marker": "*", "markersize": 17, "markerfacecolor": style.INK}
POST = {"linewidth": 5, "alpha": 0.45, "solid_capstyle": "butt"}
X_MAX, F_MAX, W_MAX, B_MAX = 3, 4, 5, 4


def candidates(X: Matrix, y: Labels) -> Picture:
    picture, axes = plots.panels(
        "As w gets shorter the band between f = −1 and f = +1 widens, until samples fall into it.",
        columns=3,
        size=(9, 3.5),
        limits=LIMITS,
        sharey=True,
    )
    svm = SVC(math.inf).fit(X, y)
    verdicts = {2: "room to spare", 1: "just fits", 0.5: "samples inside"}
    for ax, (s, verdict) in zip(axes, verdicts.items(), strict=True):
        sides(ax, s * svm.w_, s * svm.b_)
        plots.points(ax, X, y, scale=0.85)
        ax.set_title(f"‖w‖ = {s * np.linalg.norm(svm.w_):.1f}: {verdict}")
        ax.label_outer()
    plots.legend(picture, plots.CLASSES | {"f = 0": style.BOUNDARY, "f = ±1": style.MARGIN})
    return picture


def posts(ax: Axes, x: Vector, y: Labels, w: float, b: float) -> None:
    """The graph of f, and at each sample a post over the values that f may not take there."""
    for index, label in enumerate((-1, 1)):
        tips = np.column_stack([x, y])[y == label]
        plots.segments(ax, tips, tips * (1, -F_MAX), POST, color=style.COLOURS[index])
    plots.line(ax, [-X_MAX, X_MAX], [b - w * X_MAX, b + w * X_MAX], style.BOUNDARY)
    plots.points(ax, np.column_stack([x, y]), y, scale=1.4)


def region(ax: Axes, x: Vector, y: Labels) -> None:
    """Each constraint's edge b = yᵢ − w xᵢ, and the (w, b) that meet them all."""
    ws = np.linspace(*ax.get_xlim(), 300)
    edges = y - np.outer(ws, x)
    floor, ceiling = edges[:, y > 0].max(axis=1), edges[:, y < 0].min(axis=1)
    room = floor <= ceiling
    ax.fill_between(ws[room], floor[room], ceiling[room], color=FEASIBLE, linewidth=0)
    for edge, label in zip(edges.T, y, strict=True):
        plots.line(ax, ws[[0, -1]], edge[[0, -1]], color=style.COLOURS[int(label > 0)], lw=1.3)


def feasible_region() -> Lab:
    picture, (graph, plane) = plots.panels(
        "Four samples with one feature, beside the (w, b) that meet their constraints.",
        columns=2,
        size=(9, 4.4),
    )
    graph.set(xlim=(-X_MAX, X_MAX), ylim=(-F_MAX, F_MAX), xlabel="x", ylabel="f(x)")
    graph.set(yticks=[-3, -1, 0, 1, 3])
    graph.axhline(0, color=style.GREY, linewidth=0.6)
    plane.set(xlim=(-0.5, W_MAX), ylim=(-B_MAX, B_MAX), xlabel="w", ylabel="b")
    marks = {"feasible": PATCH, "optimum": BEST, "your (w, b)": style.HANDLE}
    plots.legend(picture, plots.CLASSES | {"your f": style.BOUNDARY} | marks)
    tips, yours = np.array([[-2.0, -1], [-0.5, -1], [1.5, 1], [2.5, 1]]), np.array([[2.5, -1.0]])
    x, y = tips[:, 0], tips[:, 1].copy()
    drags = Drag(tips, [graph]), Drag(yours, [plane])

    def touch(pointer: Pointer) -> None:
        for drag in drags:
            drag(pointer)
        tips[:, 1] = y  # samples move sideways only

    def draw() -> None:
        w, b = yours[0]
        posts(graph, x, y, w, b)
        region(plane, x, y)
        plots.dots(plane, yours, style.HANDLE)
        plots.dots(plane, yours, BEST, marker=".", markersize=8)
        broken = np.count_nonzero(hinge(yours[0, :1], b, x[:, None], y) > 1e-9)
        state = f"{broken} of 4 violated" if broken else "feasible"
        graph.set_title(f"yours: ½w² = {w * w / 2:.2f}, {state}")
        sign = next((s for s in (1, -1) if x[s * y < 0].max() < x[s * y > 0].min()), 0)
        if sign:  # −1 once the reader has swapped the classes over
            best = sign * np.array(widest_in_1d(x, sign * y))
            plots.dots(plane, best, BEST)
            plane.set_title(f"optimum: w = {best[0]:.2f}, b = {best[1]:.2f}".replace("-", "−"))
        else:
            plane.set_title("nothing is feasible")

    return Lab(picture, draw, touch)


def convexity() -> Picture:
    picture, axes = plots.panels(
        "A function with a false valley, and two convex ones.", 3, size=(9, 2.9), sharey=True
    )
    t, ends = np.linspace(-2, 2, 201), [35, 165]
    curves = {
        "not convex: a false valley": 0.3 * (t**2 - 1.7) ** 2 + 0.25 * t + 0.45,
        "convex: a flat floor": 1.5 * np.maximum(0, abs(t) - 0.7) + 0.1,
        "strictly convex: one lowest point": t**2 / 2 + 0.1,
    }
    for ax, (title, curve) in zip(axes, curves.items(), strict=True):
        ax.plot(t, curve, **style.BOUNDARY)
        ax.plot(t[ends], curve[ends], **style.REFERENCE, marker="o")
        ax.set(xticks=[], yticks=[])
        ax.set_title(title, size=12)
    plots.legend(picture, {"function": style.BOUNDARY, "chord": style.REFERENCE})
    return picture


def penalties() -> Picture:
    """The penalised objective of two samples at x = ±1, at b = 0."""
    picture, axes = plots.panels(
        "As C grows, the lowest point of J moves to w = 1 and stays there.",
        columns=3,
        size=(9, 3.3),
        sharey=True,
    )
    X, y, ws = np.array([[-1.0], [1.0]]), np.array([-1, 1]), np.linspace(0, 1.6, 161)
    for ax, C in zip(axes, (0.2, 0.4, 1), strict=True):
        J = np.array([objective(w, 0, X, y, C) for w in ws[:, None]])
        ax.axvspan(1, ws[-1], color=FEASIBLE, linewidth=0)
        ax.plot(ws, J, **style.BOUNDARY)
        plots.dots(ax, (ws[J.argmin()], J.min()), BEST)
        ax.set(xlim=(0, ws[-1]), ylim=(0, 1.4), xlabel="w")
        ax.set_title(f"C = {C}: lowest at w = {ws[J.argmin()]:g}")
    plots.legend(picture, {"J": style.BOUNDARY, "its lowest point": BEST, "feasible": PATCH})
    return picture


def folding(X: Matrix, y: Labels, true: Line, folded: Line) -> Picture:
    picture, axes = plots.panels(
        "Folding b into w tilts the boundary.", columns=2, limits=(-0.7, 4.7, -1, 3)
    )
    for ax, name, (w, b) in zip(axes, ("b left free", "b folded in"), (true, folded), strict=True):
        sides(ax, w, b)
        plots.points(ax, X, y, scale=1.4)
        ax.set_title(f"{name}: width {2 / np.linalg.norm(w):.2f}")
    plots.legend(picture, plots.CLASSES | plots.LINES)
    return picture
