"""Driving labs without a browser."""

import importlib
import inspect
import itertools
import pkgutil

import ipywidgets as widgets
import numpy as np
from matplotlib.text import Text

from svmcourse.widgets import Lab
from svmcourse.widgets.controls import Player


def modules(package):
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return [importlib.import_module(f"{package}.{module.name}") for module in found]


def all_labs():
    """Every function in svmcourse.labs that needs no arguments and returns a Lab, by name."""
    return {
        f"{module.__name__.rpartition('.')[2]}.{name}": function
        for module in modules("svmcourse.labs")
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__
        and function.__annotations__.get("return") is Lab
        and all(p.default is not p.empty for p in inspect.signature(function).parameters.values())
    }


def whole_range(control, most=9):
    """A control's values from end to end; of a long slider, `most` evenly spaced ones."""
    control = control.slider if isinstance(control, Player) else control
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.Text):
        return ["", "a", "<b>$5-$10</b> café", "a very long sentence , " * 20, control.value]
    values = [value for _, value in getattr(control, "options", ())]
    if isinstance(control, widgets.SelectionSlider) and len(values) > most:
        return [values[round(i)] for i in np.linspace(0, len(values) - 1, most)]
    return values


def fraction(lab, ax, xy):
    return lab.picture.transFigure.inverted().transform(ax.transData.transform(xy))


def drag(lab, ax, start, *path):
    """Press at `start`, move along the path and let go, all in the panel's coordinates."""
    lab.point("down", [fraction(lab, ax, start)])
    for xy in path:
        lab.point("move", [fraction(lab, ax, xy)])
    lab.point("up", [fraction(lab, ax, (start, *path)[-1])])


def click(lab, ax, xy):
    drag(lab, ax, xy)


def shown_texts(picture):
    """The figure's visible texts, tick labels aside."""
    axes = [ax for ax in picture.axes if ax.get_visible()]
    texts = [*picture.texts, *(text for ax in axes for text in (ax.title, *ax.texts))]
    texts += [a.label for ax in axes if ax.axison for a in (ax.xaxis, ax.yaxis)]
    for legend in filter(None, [*picture.legends, *(ax.get_legend() for ax in axes)]):
        texts += legend.texts
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def words(lab):
    """All that the lab's picture says, a line per text."""
    return "\n".join(text.get_text() for text in shown_texts(lab.picture))


def collisions(picture):
    """Texts that overlap each other or leave the figure."""
    boxes = [(t.get_text(), Text.get_window_extent(t).padded(-2)) for t in shown_texts(picture)]
    pairs = itertools.combinations(boxes, 2)
    return [(a, b) for (a, first), (b, second) in pairs if first.overlaps(second)] + [
        (text, "the edge") for text, box in boxes if picture.bbox.count_contains(box.corners()) < 4
    ]
