"""The graphs of lesson 16, all generated, with their lab and pictures."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from svmlib import WeisfeilerLehman
from svmlib.arrays import Labels, Matrix

from .. import plots
from ..plots import Picture, style
from ..widgets import Lab, controls

Edges = list[tuple[int, int]]

RING: Edges = [(i, (i + 1) % 6) for i in range(6)]
CORNERS = np.array([[np.sin(a), np.cos(a)] for a in np.radians(range(-30, 330, 60))])
APART = {"1 apart": 1, "2 apart": 2, "3 apart": 3}
ROUNDS, MOST_LABELS = 3, 9
EDGE: style.Style = {"color": style.GREY, "linewidth": 2}
NODE: style.Style = style.sample(0) | {"markersize": 23, "markeredgecolor": style.INK}
BAR: style.Style = {"linewidth": 7, "solid_capstyle": "butt"}
BARS = {"left graph": BAR | {"color": style.INK}, "right graph": BAR | {"color": "#AAAAAA"}}


class Drawing(NamedTuple):
    adjacency: Matrix
    places: Matrix


def colours(graphs: Sequence[Matrix], rounds: int) -> list[list[list[int]]]:
    """The labels as 0, 1, 2, …, for drawing: colours[round][graph][node].

    Within a round, two nodes of any of these graphs share a number if they share a label.
    """
    kernel, found = WeisfeilerLehman(rounds), []
    for this_round in zip(*map(kernel.labels, kernel.check(graphs)), strict=True):
        seen: dict[str, int] = {}
        found.append([[seen.setdefault(x, len(seen)) for x in row] for row in this_round])
    return found


def adjacency(edges: Edges) -> Matrix:
    A = np.zeros((np.max(edges) + 1,) * 2)
    A[tuple(np.transpose(edges))] = 1
    return A + A.T


def ring_with_tails(apart: int) -> Drawing:
    edges = [*RING, (0, 6), (apart, 7)]
    return Drawing(adjacency(edges), np.vstack([CORNERS, 1.9 * CORNERS[[0, apart]]]))


def renumbered(graph: Drawing, order: Sequence[int]) -> Drawing:
    """The same graph with its nodes in another order, drawn around a circle."""
    angles = np.linspace(0, 2 * np.pi, len(order), endpoint=False)
    circle = 1.6 * np.column_stack([np.sin(angles), np.cos(angles)])
    return Drawing(graph.adjacency[np.ix_(order, order)], circle)


PAIRS = {
    "1 and 3 apart": (ring_with_tails(1), ring_with_tails(3)),
    "1 and 2 apart": (ring_with_tails(1), ring_with_tails(2)),
    "a tangle": (ring_with_tails(1), renumbered(ring_with_tails(1), [0, 3, 7, 5, 2, 6, 4, 1])),
    "ring and triangles": (
        Drawing(adjacency(RING), 1.5 * CORNERS),
        Drawing(adjacency([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]), 1.5 * CORNERS),
    ),
}


def branched_ring(apart: int, random: RandomState) -> Edges:
    """A ring of six with two tails. Six more nodes each join a random node of the tails."""
    return [*RING, (0, 6), (apart, 7), *((random.randint(6, new), new) for new in range(8, 14))]


def branched_rings(m: int = 300, seed: int = 0) -> tuple[list[Matrix], Labels]:
    """Adjacency matrices with their nodes shuffled, and how far apart each graph's tails start."""
    random, y = RandomState(seed), np.resize(list(APART), m)
    graphs = [adjacency(branched_ring(APART[label], random)) for label in y]
    orders = [random.permutation(len(A)) for A in graphs]
    return [A[np.ix_(order, order)] for A, order in zip(graphs, orders, strict=True)], y


def tree_layout(edges: Edges) -> Matrix:
    """Places for a branched ring: each node's children fan out, away from its parent."""
    places, heading = list(CORNERS), [complex(*corner) for corner in CORNERS]
    for parent, node in edges[6:]:
        children = [child for other, child in edges[6:] if other == parent]
        turn = np.exp(1j * (children.index(node) - (len(children) - 1) / 2))
        heading.append(heading[parent] * turn * 0.87)
        places.append(places[parent] + [heading[-1].real, heading[-1].imag])
    return np.array(places)


def draw_edges(ax: Axes, graph: Drawing) -> None:
    starts, ends = np.nonzero(np.triu(graph.adjacency))
    plots.segments(ax, graph.places[starts], graph.places[ends], EDGE)


def three_classes() -> Picture:
    picture, axes = plots.panels(
        "A graph of each class: a ring whose two branches start 1, 2 or 3 edges apart.",
        columns=3,
        size=(9, 3.5),
    )
    random = RandomState(3)
    for index, (ax, (name, apart)) in enumerate(zip(axes, APART.items(), strict=True)):
        edges = branched_ring(apart, random)
        places = tree_layout(edges)
        places -= (places.min(axis=0) + places.max(axis=0)) / 2
        ax.set(xlim=(-3.7, 3.7), ylim=(-3.7, 3.7), aspect="equal", title=name)
        ax.set_axis_off()
        draw_edges(ax, Drawing(adjacency(edges), places))
        plots.dots(ax, places, style.sample(index), scale=1.3)
    return picture


def draw_labelled(ax: Axes, graph: Drawing, labels: Sequence[int]) -> None:
    draw_edges(ax, graph)
    for label in set(labels):
        face = style.tint(style.COLOURS[label], 0.45)
        plots.dots(ax, graph.places[np.equal(labels, label)], NODE, markerfacecolor=face)
    for (x1, x2), label in zip(graph.places, labels, strict=True):
        ax.text(x1, x2, ascii_uppercase[label], ha="center", va="center_baseline", zorder=4)


def relabelling() -> Lab:
    picture, (left, right, bars) = plots.panels(
        "Two graphs relabelled round by round, and how often each label occurs in them.",
        columns=3,
        size=(9, 3.7),
        width_ratios=(1, 1, 1.3),
    )
    for ax in (left, right):
        ax.set(xlim=(-2.2, 2.2), ylim=(-2.2, 2.2), aspect="equal")
        ax.set_axis_off()
    bars.set(xlim=(-0.6, MOST_LABELS - 0.4), ylim=(0, 8.4), xlabel="label", ylabel="nodes")
    bars.set_xticks(range(MOST_LABELS), ascii_uppercase[:MOST_LABELS])
    plots.legend(picture, BARS)
    colouring = {name: colours([g.adjacency for g in pair], ROUNDS) for name, pair in PAIRS.items()}

    def draw(rounds: int, pair: str) -> None:
        history = colouring[pair][: rounds + 1]
        counts = [[np.bincount(row, minlength=MOST_LABELS) for row in both] for both in history]
        for ax, graph, labels in zip((left, right), PAIRS[pair], history[-1], strict=True):
            draw_labelled(ax, graph, labels)
        for count, shift, look in zip(counts[-1], (-0.17, 0.17), BARS.values(), strict=True):
            tops = np.column_stack([np.arange(MOST_LABELS) + shift, count])
            plots.segments(bars, tops * [1, 0], tops, look)
        terms = [int(first @ second) for first, second in counts]
        bars.set_title(f"k = {' + '.join(map(str, terms))}" + f" = {sum(terms)}" * (rounds > 0))

    rounds = controls.Player(controls.slider("round", range(ROUNDS + 1), 1), seconds=1.5)
    return Lab(picture, draw, rounds=rounds, pair=controls.choice("graphs", PAIRS.keys()))
