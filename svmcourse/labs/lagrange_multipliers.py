"""Labs and pictures of lesson 03: minimise x² under x ≥ c."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlib.arrays import Matrix, Vector

from .. import plots
from ..exercises.lagrange_multipliers import dual_function
from ..exercises.lagrange_multipliers import lagrangian as bill
from ..plots import Picture, style
from ..plots.lettering import label, number
from ..plots.terrain import terrain
from ..widgets import Lab, controls
from ..widgets.follow import follow

L: Any = bill  # here it is given whole arrays
XS = np.linspace(-2, 3, 101)

COST = {"color": style.INK, "linewidth": 2}
ALONG_X = {"color": style.BLUE, "linewidth": 2.6}
ALONG_ALPHA = {"color": style.RED, "linewidth": 2.6, "linestyle": (0, (4, 1))}
DUAL = {"color": style.GREEN, "linewidth": 2.6}
WALL = {"color": style.GREY, "linewidth": 3}
FORBIDDEN = {"color": style.tint(style.GREY, 0.2), "linewidth": 10, "solid_capstyle": "butt"}
CONTOUR = {"color": style.GREY, "linewidth": 0.6}
BEST = {"linestyle": "none", "marker": "*", "markersize": 16, "color": style.INK}
REPLY = style.sample(0) | {"markersize": 11}


def trace(ax: Axes, path: Matrix, look: style.Style) -> None:
    plots.line(ax, path[:, 0], path[:, 1], look)


def forbid(ax: Axes, a: Any, c: float, look: style.Style = WALL) -> None:
    """Grey out the part of the panel where ⟨a, x⟩ < c, and draw its wall."""
    room = plots.surface(ax, lambda X: X @ a - c, steps=2)
    plots.fill(ax, room, -np.inf, 0, facecolor=FORBIDDEN["color"])
    plots.level(ax, room, 0, look)


def walled_valley(ax: Axes, c: float) -> None:
    forbid(ax, [1, 0], c)
    plots.line(ax, XS, XS**2, COST)
    plots.dots(ax, [max(c, 0), max(c, 0) ** 2], BEST)


def two_walls() -> Picture:
    picture, axes = plots.panels(
        "A parabola with a wall that is in the way, and with one that is not.", 2, size=(9, 3.6)
    )
    for ax, c, remark in zip(axes, (1, -1), ("in the way", "not in the way"), strict=True):
        ax.set(xlim=(-2, 2.5), ylim=(-0.5, 4), xlabel="x", ylabel="cost")
        ax.set_title(f"x ≥ {number(c)}: the wall is {remark}")
        walled_valley(ax, c)
    plots.legend(picture, {"cost x²": COST, "forbidden": FORBIDDEN, "lowest allowed point": BEST})
    return picture


def price(dual: Callable[[float, float], float] = dual_function) -> Lab:
    picture, (left, right) = plots.panels(
        "The Lagrangian at one price, beside the dual function.", columns=2, size=(9, 4.5)
    )
    left.set(xlim=(-2, 3), ylim=(-3, 5), xlabel="x", ylabel="cost, or bill")
    right.set(xlim=(-0.15, 5.15), ylim=(-3, 5), xlabel="price α", ylabel="lowest bill")
    keys = {"cost x²": COST, "bill L(x, α)": ALONG_X, "solution": BEST, "best reply": REPLY}
    keys |= {"forbidden": FORBIDDEN, "lowest allowed cost": style.REFERENCE, "Q(α)": DUAL}
    plots.legend(picture, keys, ncols=4)
    alphas = np.linspace(0, 5, 51)

    def draw(alpha: float, c: float) -> None:
        x, Q, lowest = alpha / 2, dual(alpha, c), max(c, 0) ** 2
        plots.line(left, XS, L(XS, alpha, c), ALONG_X)
        plots.line(right, alphas, [dual(a, c) for a in alphas], DUAL)
        walled_valley(left, c)
        for ax, position in (left, x), (right, alpha):
            plots.line(ax, ax.get_xlim(), [lowest, lowest], style.REFERENCE, linewidth=2)
            plots.dots(ax, [position, Q], REPLY)
        place = "forbidden" if x < c else "at the wall" if x == c else "room to spare"
        left.set_title(f"best reply x = {number(x)}: {place}")
        right.set_title(f"Q(α) = {number(Q)}, gap = {number(lowest - Q)}")

    alpha = controls.slider("price α", controls.steps(0, 5, 0.2), 0.6)
    return Lab(picture, draw, alpha=alpha, c=wall_slider())


def wall_slider() -> Any:
    return controls.slider("wall c", controls.steps(-1, 2, 0.1), 1)


def project(x: Any, alpha: Any, height: Any, turn: float) -> Matrix:
    """Where points of the landscape appear to someone who looks down on it at a slant."""
    u, v, height = np.broadcast_arrays((x - 1) / 2, (alpha - 2.5) / 2.5, height)
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    return np.stack([cos * u - sin * v, 0.35 * (sin * u + cos * v) + height / 8], axis=-1)


def landscape(ax: Axes, x: float, alpha: float, c: float, turn: float) -> None:
    """L as a wire model over a floor, with the two paths that the players can take from (x, α)."""
    xs, alphas = np.meshgrid(np.linspace(-1, 3, 21), np.linspace(0, 5, 11))
    floor = L(xs, alphas, c).min() - 2

    def raised(x: Any, alpha: Any) -> Matrix:
        return project(x, alpha, L(x, alpha, c) - floor, turn)

    corners = project(np.array([-1, 3, 3, -1, -1]), np.array([0, 0, 5, 5, 0]), 0, turn)
    trace(ax, corners, CONTOUR)
    label(ax, project(1, -0.7, 0, turn), "x")
    label(ax, project(-1.5 if turn > 0 else 3.5, 2.5, 0, turn), "α")
    ends = np.array([0, 5])  # posts under the keeper's path show whether it is level
    tops, feet = raised(x, ends), project(x, ends, 0, turn)
    trace(ax, np.array([tops[0], *feet, tops[1]]), {"color": style.RED, "linewidth": 0.8})
    mesh = raised(xs, alphas)
    starts = np.vstack([mesh[:, :-1].reshape(-1, 2), mesh[0]])
    plots.segments(ax, starts, np.vstack([mesh[:, 1:].reshape(-1, 2), mesh[-1]]), CONTOUR)
    trace(ax, raised(xs[0], alpha), ALONG_X)
    trace(ax, tops, ALONG_ALPHA)
    plots.dots(ax, raised(x, alpha), style.HANDLE, 0.8)


def wishes(x: float, alpha: float, c: float) -> str:
    """Which way each player would like to move from here."""
    you = "left" if 2 * x > alpha else "right" if 2 * x < alpha else None
    keeper = "up" if x < c else "down" if x > c and alpha > 0 else None
    if not (you or keeper):
        return "a saddle point: both stay"
    return f"you: {you or 'stay'}, the keeper: {keeper or 'stay'}"


def saddle() -> Lab:
    picture, (chart, model) = plots.panels(
        "The Lagrangian as a map and as a saddle-shaped landscape.", columns=2, size=(9, 4.8)
    )
    chart.set(xlim=(-1, 3), ylim=(0, 5), xlabel="your x   (darker: higher L)", ylabel="price α")
    model.set(xlim=(-1.5, 1.5), ylim=(-0.65, 3.5))
    model.set_axis_off()
    keys = {"you move x": ALONG_X, "the keeper moves α": ALONG_ALPHA, "drag me": style.HANDLE}
    plots.legend(picture, keys)
    point = np.array([0.0, 3.5])

    def draw(c: float, turn: float) -> None:
        x, alpha = point
        rises = np.array([-6, -3, -1.5, -0.5, 0, 0.5, 1.5, 3, 6])
        terrain(chart, plots.surface(chart, lambda P: L(*P.T, c), 101), c**2 + rises)
        plots.line(chart, [-1, 3], [alpha, alpha], ALONG_X)
        plots.line(chart, [x, x], [0, 5], ALONG_ALPHA)
        plots.dots(chart, point, style.HANDLE, 0.8, clip_on=False)
        landscape(model, x, alpha, c, turn)
        chart.set_title(wishes(x, alpha, c))
        model.set_title(f"x = {number(x)}, α = {number(alpha)}: L = {number(L(x, alpha, c))}")

    turn = controls.slider("turn", controls.steps(-80, 80, 5), -20)
    return Lab(picture, draw, on_pointer=follow(point, chart, 0.1), c=wall_slider(), turn=turn)


def bargaining(history: list[Vector], A: Matrix, c: Vector) -> Picture:
    """The prices round by round, and the best replies to them."""
    picture, (plane, curves) = plots.panels(
        "As three prices settle, the best reply moves to the lowest allowed point.", columns=2
    )
    alphas, replies = np.array(history), np.array(history) @ A / 2
    plots.plane(plane, (-0.3, 2.7, -0.3, 2.4))
    keys = {}
    for i, dashes in enumerate(("-", "--", ":")):
        look: style.Style = {"color": style.COLOURS[i + 1], "linestyle": dashes}
        keys[f"wall {i + 1}"] = look
        forbid(plane, A[i], c[i], look)
        curves.plot(range(1, len(alphas)), alphas[1:, i], **look)
    trace(plane, replies, ALONG_X | {"linewidth": 1})
    plots.dots(plane, replies, REPLY, 0.6)
    plots.dots(plane, replies[-1], BEST)
    plane.set_title("the best replies, starting from 0")
    plots.log_scale(curves, "x")
    curves.set(xlabel="round", ylabel="α", title="each wall's price")
    plots.legend(picture, keys | {"forbidden": FORBIDDEN, "reply": REPLY, "last reply": BEST})
    return picture
