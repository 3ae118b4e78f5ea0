"""Lesson 08's lift into three dimensions, which the reader can turn."""

import math
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from ipywidgets import SelectionSlider
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from svmlib import SVC, NotSeparableError
from svmlib.arrays import Labels, Matrix, Vector

from .. import plots
from ..plots import style
from ..widgets import Lab, Pointer, controls
from .feature_maps import DATA, EDGE, LIMITS, FeatureMap, seen_from_below

MAPS: dict[str, FeatureMap] = {
    "x₁² + x₂²": lambda X: np.column_stack([X, (X**2).sum(axis=1)]),
    "x₁x₂": lambda X: np.column_stack([X, X.prod(axis=1)]),
    "x₁ + x₂": lambda X: np.column_stack([X, X.sum(axis=1)]),
}
CORNERS = EDGE * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
AXES = {"z": (0, 0, 2.2), "x₁": (1.85, 0, 0), "x₂": (0, 1.85, 0)}
THIN = {"color": style.GREY, "linewidth": 1}
WEB = {"color": "#BBBBBB", "linewidth": 0.7}
SHEET = {"color": style.tint(style.GREEN, 0.45), "linewidth": 9, "solid_capstyle": "butt"}
NOTCH = 3  # degrees
DEGREES_PER_UNIT = 40  # of dragging


def camera(turn: float, tilt: float) -> Matrix:
    """Its rows point to the right of the screen, up the screen, and at the viewer."""
    a, e = np.radians([turn, tilt])
    right = np.array([np.cos(a), -np.sin(a), 0])
    up = np.array([np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)])
    return np.array([right, up, np.cross(right, up)])


@cache
def separator(data: str, feature: str) -> SVC | None:
    X, y = DATA[data]
    try:
        return SVC(math.inf).fit(MAPS[feature](X), y)
    except NotSeparableError:
        return None


@dataclass
class Orbit:
    """A pointer handler that moves the two sliders of the view as the reader drags."""

    ax: Axes
    turn: SelectionSlider
    tilt: SelectionSlider
    anchor: Vector = field(default_factory=lambda: np.zeros(2))

    def __call__(self, pointer: Pointer) -> None:
        if pointer.ax is not self.ax:
            return
        angles = DEGREES_PER_UNIT * pointer.xy * [1, -1]
        if pointer.kind == "down":
            self.anchor = [self.turn.value, self.tilt.value] - angles
        turn, tilt = NOTCH * np.round((self.anchor + angles) / NOTCH)
        self.turn.value = (turn + 180) % 360 - 180
        self.tilt.value = np.clip(tilt, -30, 90)


def floor(ax: Axes, view: Matrix) -> None:
    """The input plane and the three axes. A name that would cover another is left out."""
    across, up = view[:2, :2] @ CORNERS.T
    plots.line(ax, across, up, THIN)
    tips = np.array(list(AXES.values())) @ view[:2].T
    plots.segments(ax, 0 * tips, tips, THIN)
    for index, (name, tip) in enumerate(zip(AXES, 1.09 * tips, strict=True)):
        if all(abs(tip - 1.09 * other).max() > 0.35 for other in tips[:index]):
            ax.text(tip[0], tip[1], name, ha="center", va="center", zorder=6)


def web(ax: Axes, view: Matrix, phi: FeatureMap, height: float) -> None:
    """Circles and spokes of the input plane, lifted like the samples."""
    polar = np.outer(np.linspace(0, 1.3, 13), np.exp(1j * np.linspace(0, 2 * np.pi, 49)))
    for threads in polar[3::3], polar.T[::4]:
        Z = phi(np.column_stack([threads.real.ravel(), threads.imag.ravel()])) * [1, 1, height]
        knots = (Z @ view[:2].T).reshape(*threads.shape, 2)
        plots.segments(ax, knots[:, :-1].reshape(-1, 2), knots[:, 1:].reshape(-1, 2), WEB)


def sheet(ax: Axes, view: Matrix, w: Vector, b: float) -> None:
    """The plane ⟨w, φ⟩ + b = 0 over the floor. It veils what was drawn before it."""
    corners = np.column_stack([CORNERS, -(CORNERS @ w[:2] + b) / w[2]])
    look = {"facecolor": (style.GREEN, 0.35), "edgecolor": style.GREEN, "zorder": 3}
    ax.add_artist(Polygon(corners @ view[:2].T, **look))


def scene(ax: Axes, view: Matrix, Z: Matrix, y: Labels, svm: SVC | None, height: float) -> None:
    on_screen = Z * [1, 1, height] @ view[:2].T
    floor(ax, view)
    if svm is None or height == 0:
        plots.points(ax, on_screen, y)
        return
    w = svm.w_ / [1, 1, height]
    behind = y * (w @ view[2]) < 0
    plots.points(ax, on_screen[behind], y[behind])
    sheet(ax, view, w, svm.b_)
    plots.points(ax, on_screen[~behind], y[~behind])


def lift() -> Lab:
    picture, (space, plane) = plots.panels(
        "Samples lifted into three dimensions and cut by a plane, beside the boundary that "
        "this makes in two.",
        columns=2,
        size=(9.5, 5.6),
        width_ratios=(4, 3),
    )
    space.set(xlim=(-2.3, 2.3), ylim=(-2.1, 2.6), aspect="equal", xticks=[], yticks=[])
    plots.plane(plane, LIMITS)
    plots.legend(
        picture, plots.SVM | {"separating plane": SHEET, "lifted input plane": WEB}, ncols=4
    )

    def draw(data: str, feature: str, height: float, turn: float, tilt: float) -> None:
        (X, y), phi, svm = DATA[data], MAPS[feature], separator(data, feature)
        web(space, camera(turn, tilt), phi, height)
        scene(space, camera(turn, tilt), phi(X), y, svm, height)
        space.set_title(f"feature space, z = {feature} (drag to turn)")
        if svm and height > 0:
            seen_from_below(plane, svm, phi, X, y)
            plane.set_title("input space: separated")
        else:
            plots.points(plane, X, y)
            plane.set_title("input space: no plane, so no boundary")

    turn = controls.slider("turn", controls.steps(-180, 180, NOTCH), 24)
    tilt = controls.slider("tilt", controls.steps(-30, 90, NOTCH), 15)
    return Lab(
        picture,
        draw,
        on_pointer=Orbit(space, turn, tilt),
        data=controls.choice("data", list(DATA)),
        feature=controls.choice("z =", list(MAPS)),
        height=controls.slider("lift", controls.steps(0, 1, 0.05), 1),
        turn=turn,
        tilt=tilt,
    )
