"""The picture of a tuned model: its search beside its test."""

from svmlib.arrays import Labels

from .. import plots
from ..plots import Picture, confusion, heatmap
from .analysis import Tuned

LONGEST_NAME = 24


def report(tuned: Tuned) -> Picture:
    """The cross-validation heat map, and the test set's confusion matrix."""
    names = short(tuned.model.classes_)
    side, margin = max(3, len(names) / 4), 0.08 * max(map(len, names))  # inches
    picture, (grid, table) = plots.panels(
        "Cross-validation accuracy over C and σ, beside the test set's confusion matrix.",
        columns=2,
        size=(6 + side + margin, 1.3 + side + 0.6 * margin),
        width_ratios=(4, side),
    )
    heatmap.HeatMap(grid, tuned.search.grid).show(tuned.search)
    grid.invert_xaxis()  # the search began with the widest σ
    grid.set_title("cross-validation accuracy\n(training rows only)")
    confusion.confusion(table, tuned.counts, names)
    table.set_title(f"test accuracy {tuned.accuracy:.1%}\n(majority baseline {tuned.baseline:.1%})")
    plots.legend(picture, {"chosen": heatmap.BEST} | confusion.LEGEND)
    return picture


def short(classes: Labels) -> list[str]:
    """A long name would squeeze the panels. It is cut, and numbered so that it stays distinct."""
    return [
        name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 5]}… #{number}"
        for number, name in enumerate(map(str, classes), 1)
    ]
