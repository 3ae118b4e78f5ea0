"""The three sweeps as labs."""

import math
from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes

from .. import plots
from ..sweeps import LEVELS, LINEAR_C, RBF_C, RBF_SIGMA, Sweep
from ..widgets import Lab, controls

ALL = "all four"
SIZE = 10, 5.4  # inches, of 72 points each
FORMATS = {
    "support vectors": "{:.0f}",
    "training error": "{:.1%}",
    "held-out error": "{:.1%}",
    "margin width": "{:.2f}",
}


def linear_c(show: str = LEVELS[-1]) -> Lab:
    return sweep_lab(LINEAR_C, show)


def rbf_c(show: str = LEVELS[-1]) -> Lab:
    return sweep_lab(RBF_C, show)


def rbf_sigma(show: str = LEVELS[-1]) -> Lab:
    return sweep_lab(RBF_SIGMA, show)


def sweep_lab(sweep: Sweep, show: str) -> Lab:
    picture, draw = sweep_picture(sweep)
    player = controls.Player(controls.slider(sweep.symbol, sweep.values))
    free = controls.switch("slide freely")
    data = controls.choice("data", [*LEVELS, ALL], show)
    lab = Lab(
        picture, lambda value, data, free: draw(value, data), value=player, free=free, data=data
    )

    def switch_steps(change: Any) -> None:
        values = free_values(sweep) if change.new else sweep.values
        nearest = min(values, key=lambda value: abs(math.log(value / player.value)))
        with lab.one_frame():
            player.offer(values, nearest, seconds=0.1 if change.new else 1)

    free.observe(switch_steps, "value")
    return lab


def free_values(sweep: Sweep) -> list[float]:
    return sorted({*sweep.values, *controls.log_steps(*sweep.span)})


def sweep_picture(sweep: Sweep) -> tuple[plots.Picture, Callable[[float, str], None]]:
    """The empty slide, and the function that draws one value on one data set or on all four."""
    picture = plots.Picture(f"{sweep.title}: the SVM as {sweep.symbol} changes.", SIZE, "none")
    names = list(FORMATS)[: 4 if sweep is LINEAR_C else 3]
    large = Panel(picture.add_axes((0.06, 0.13, 0.56, 0.785)), sweep, names, size=17)
    corners = [(left, bottom) for bottom in (0.53, 0.1) for left in (0.008, 0.508)]
    small = [Panel(picture.add_axes((*c, 0.275, 0.385)), sweep, names, size=12) for c in corners]
    for panel, level in zip(small, LEVELS, strict=True):
        panel.ax.set(xticks=[], yticks=[])
        panel.head(level)
    picture.text(0.49, 0.945, f"{sweep.title},", size=18, ha="right")
    plots.legend(picture, loc="lower center", fontsize=13)

    def draw(value: float, data: str) -> None:
        shown = dict(zip(small, LEVELS, strict=True)) if data == ALL else {large: data}
        if large in shown:
            large.head(data)
        picture.text(0.5, 0.945, f"{sweep.symbol} = {value:g}", size=18, weight="bold")
        for panel in (large, *small):
            panel.ax.set_visible(panel in shown)
        for panel, level in shown.items():
            panel.draw(value, level)

    return picture, draw


class Panel:
    """One data set on the plane, with a table of numbers to its right in type of this size."""

    def __init__(self, ax: Axes, sweep: Sweep, names: list[str], size: float) -> None:
        self.ax, self.sweep, self.size = ax, sweep, size
        plots.plane(ax, sweep.data.limits, names=("", ""))
        for row, name in enumerate(names, 1):
            self.write(row, 0.7, name)

    def draw(self, value: float, level: str) -> None:
        svm = self.sweep.fit(value, level)
        scale = self.ax.get_position().height ** 0.6 * (1.5 if self.sweep is LINEAR_C else 1.05)
        plots.machine(self.ax, svm, *self.sweep.data.training(level), scale)
        for row, (name, number) in enumerate(self.sweep.data.measure(svm, level).items(), 1):
            self.write(row, 12.4, FORMATS[name].format(number), ha="right")

    def head(self, level: str) -> None:
        self.write(0, 0.7, level, weight="bold")

    def write(self, row: int, indent: float, text: str, **look: Any) -> None:
        """Rows and indents count in units of the type size, from the panel's top right corner."""
        box = self.ax.get_position()
        x = 1 + indent * self.size / (72 * SIZE[0] * box.width)
        y = 1 - (1 + 2 * row) * self.size / (72 * SIZE[1] * box.height)
        self.ax.text(x, y, text, transform=self.ax.transAxes, size=self.size, **look)
