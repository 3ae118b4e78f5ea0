"""Numbers and short names, as pictures write them."""

from matplotlib.axes import Axes

from svmlib.arrays import Vector


def number(value: float, decimals: int = 2) -> str:
    """Rounded, with no trailing zeros, a true minus sign, and never −0."""
    return f"{round(value, decimals) + 0.0:g}".replace("-", "−")


def figures(value: float) -> str:
    """A positive number of any size, in a few characters."""
    return f"{value:.2f}" if value < 100 else f"{value:.0f}" if value < 1e6 else f"{value:.0e}"


def label(ax: Axes, xy: Vector, text: str) -> None:
    """A text centred on a point."""
    ax.text(xy[0], xy[1], text, ha="center", va="center")
