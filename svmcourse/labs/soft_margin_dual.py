"""Labs and pictures of lesson 06."""

import math
from collections.abc import Callable

import numpy as np

from svmlib import SVC, smo
from svmlib.arrays import Labels, Matrix, Vector

from .. import plots, synthetic
from ..exercises.soft_margin_dual import three_cases
from ..exercises.svm_dual import w_from_alpha
from ..plots import Picture, style
from ..plots.lettering import figures, number
from ..plots.linear import sides
from ..widgets import Drag, Lab, controls
from .margin import LIMITS
from .svm_dual import KEYS, PUSH, pushed_margin

# A case has a colour and a frame. The shape inside the frame still tells the class.
COLOURS = style.GREY, style.GREEN, style.PINK
FRAMES = (
    style.SUPPORT | {"markeredgecolor": "none"},
    style.SUPPORT | {"markeredgecolor": style.GREEN, "markeredgewidth": 2},
    style.SUPPORT | {"markeredgecolor": style.PINK, "marker": "s", "markersize": 12.5},
)
CASES = {
    "grey: α = 0": style.sample(0) | {"markerfacecolor": style.GREY},
    "free: 0 < α < C": FRAMES[1],
    "bounded: α = C": FRAMES[2],
}
STEP: style.Style = {"color": style.tint(style.GREY, 0.3), "linewidth": 6}
WIDE = -1.45, 1.45, -1.3, 1.3
FARTHEST = -2.8, 4.8  # the range of y·f(x) that the lab has room for


def capped(X: Matrix, y: Labels, wrong: int, C: float) -> Picture:
    picture, axes = plots.panels(
        "A wrong label pushes with a huge force on the hard margin, and a small one on the soft.",
        columns=2,
        size=(9, 4.5),
        limits=LIMITS,
    )
    for ax, name, cap in zip(axes, ("hard", f"soft, C = {C:g}"), (math.inf, C), strict=True):
        svm = SVC(cap).fit(X, y)
        pushed_margin(ax, svm.alpha_, svm.b_, X, y, reach=0.15)
        plots.dots(ax, X[wrong], style.HANDLE)
        ax.set_title(f"{name}: its α is {svm.alpha_[wrong]:.0f}")
    plots.legend(picture, KEYS | PUSH | {"wrong label": style.HANDLE}, ncols=4)
    return picture


def data(name: str) -> synthetic.Data:
    return synthetic.blobs(24, noise={"overlapping": 0.38, "separable": 0.2}[name], seed=3)


def cases(sort: Callable[..., tuple[Labels, ...]] = three_cases) -> Lab:
    picture, (plane, chart) = plots.panels(
        "Samples coloured by KKT case, beside each one's α against y·f(x).",
        columns=2,
        size=(9, 4.9),
        width_ratios=(5, 4),
    )
    plots.plane(plane, WIDE)
    chart.set(xlim=(-3, 5), ylim=(-0.1, 1.1), xlabel="y·f(x)", ylabel="α", xticks=range(-2, 5))
    chart.set_yticks([0, 0.5, 1], ["0", "C/2", "C"])
    chart.plot([-3, 1, 1, 5], [1, 1, 0, 0], **STEP)
    chart.axvline(0, **style.BOUNDARY | {"linewidth": 1})
    shapes = {name: look | {"markerfacecolor": style.INK} for name, look in plots.CLASSES.items()}
    plots.legend(picture, shapes | plots.LINES | CASES | {"KKT allows": STEP}, ncols=4)
    sets = {name: data(name) for name in ("overlapping", "separable")}
    drags = {name: Drag(X, [plane]) for name, (X, _) in sets.items()}

    def draw(C: float, classes: str) -> None:
        X, y = sets[classes]
        svm = SVC(C).fit(X, y)
        plots.boundary(plane, svm, shade=False)
        places = np.column_stack([np.clip(y * svm.decision_function(X), *FARTHEST), svm.alpha_ / C])
        members = [np.asarray(case, dtype=bool) for case in sort(svm.alpha_, C)]
        for ax, P in (plane, X), (chart, places):
            for case, colour, frame in zip(members, COLOURS, FRAMES, strict=True):
                for index, label in enumerate((-1, 1)):
                    plots.dots(ax, P[case & (y == label)], style.sample(index), mfc=colour)
                plots.dots(ax, P[case], frame)
        plane.set_title(f"drag any sample:  {members[1].sum()} free, {members[2].sum()} bounded")
        chart.set_title(f"largest α = {figures(svm.alpha_.max())}")

    C = controls.slider("C", controls.log_steps(0.01, 1000, per_decade=10), 2)
    classes = controls.choice("classes", list(sets))
    return Lab(picture, draw, lambda pointer: drags[classes.value](pointer), C=C, classes=classes)


def offsets(alpha: Vector, X: Matrix, y: Labels, C: float, rules: dict[str, float]) -> Picture:
    """The margin that each rule's b gives."""
    picture, axes = plots.panels(
        "Only the b of the free support vectors puts them on the margin.",
        columns=len(rules),
        limits=WIDE,
    )
    _, free, _ = three_cases(alpha, C)
    for ax, (name, b) in zip(axes, rules.items(), strict=True):
        sides(ax, w_from_alpha(alpha, X, y), b)
        plots.points(ax, X, y)
        plots.dots(ax, X[free], FRAMES[1])
        ax.set_title(f"{name}: b = {b:.2f}")
    plots.legend(picture, KEYS | {"free support vector": FRAMES[1]})
    return picture


def room_for_b(alpha: Vector, X: Matrix, y: Labels, C: float) -> Picture:
    """What each sample of one feature asks of b, and the interval that satisfies them all."""
    picture, (ax,) = plots.panels(
        "Each sample gives b a floor or a ceiling, and an interval is left.", size=(8, 2.9)
    )
    floor, ceiling = smo.limits_on_b(alpha, y, X @ X.T, C)
    ax.set(xlim=(-1.3, 1.3), ylim=(len(y) - 0.4, -0.6), xlabel="b", xticks=np.arange(-6, 7, 2) / 5)
    names = [f"x = {number(x)}, α = {number(a)}" for x, a in zip(X[:, 0], alpha, strict=True)]
    ax.set_yticks(range(len(y)), names)
    allowed = {"color": style.INK, "linewidth": 3}
    common = {"color": style.tint(style.GREEN), "linewidth": 10, "solid_capstyle": "butt"}
    ax.axvspan(floor.max(), ceiling.min(), color=common["color"])
    for row, ends in enumerate(np.clip(np.column_stack([floor, ceiling]), -2, 2)):
        plots.line(ax, ends, [row, row], allowed, marker="o")
    plots.legend(picture, {"what one sample allows": allowed, "what all allow": common})
    return picture


def paths(X: Matrix, y: Labels) -> Picture:
    picture, (ax,) = plots.panels(
        "The multipliers rise with the cap C, until it passes the largest hard-margin α.",
        size=(8, 3.8),
    )
    Cs, largest = np.linspace(0.02, 8, 120), SVC(math.inf).fit(X, y).alpha_.max()
    alphas = np.array([SVC(C).fit(X, y).alpha_ for C in Cs])
    path: style.Style = {"color": style.GREEN, "linewidth": 1.6}
    ax.plot(Cs, Cs, **STEP)
    ax.plot(Cs, alphas, **path)
    ax.axvline(largest, **style.REFERENCE)
    ax.set(xlim=(0, 8), ylim=(-0.1, 1.3 * largest), xlabel="C", ylabel="α")
    keys = {"one sample's α": path, "the cap α = C": STEP}
    plots.legend(picture, keys | {"C = largest hard-margin α": style.REFERENCE})
    return picture
