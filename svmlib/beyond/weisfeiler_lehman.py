"""The Weisfeiler–Lehman kernel: two graphs are alike if their nodes have like surroundings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import numpy as np

from ..arrays import Matrix, Samples
from ..base import checks
from .counting import CountingKernel
from .samples import Graph, graphs


def relabel(adjacency: Matrix, labels: Sequence[Any]) -> list[tuple[Any, tuple[Any, ...]]]:
    """One round. A node's new label is its own label, with its neighbours' labels in order."""
    around: list[list[Any]] = [[] for _ in labels]
    for node, neighbour in np.argwhere(adjacency).tolist():
        around[node].append(labels[neighbour])
    return [(own, tuple(sorted(others))) for own, others in zip(labels, around, strict=True)]


def shorten(label: Any) -> str:
    """A 128-bit fingerprint. Unlike a running number, it does not depend on the other graphs."""
    return blake2b(repr(label).encode(), digest_size=16).hexdigest()


@dataclass(frozen=True)
class WeisfeilerLehman(CountingKernel):
    """k(G, G′) counts the pairs of nodes with equal labels, at the start and after each round."""

    rounds: int = 3

    def __post_init__(self) -> None:
        checks.whole("rounds", self.rounds, low=0)

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        X = graphs(X)
        for i, graph in enumerate(X):
            if ((graph.adjacency != 0) & (graph.adjacency != 1)).any():
                raise ValueError(f"WeisfeilerLehman needs edges of 0 or 1, but X[{i}] has weights.")
        return X

    def labels(self, graph: Graph) -> list[Sequence[str]]:
        """The label of each node: at the start, and after each round."""
        history = [graph.labels]
        for _ in range(self.rounds):
            history.append([shorten(label) for label in relabel(graph.adjacency, history[-1])])
        return history

    def features(self, x: Graph) -> Counter[tuple[int, str]]:
        return Counter((r, label) for r, labels in enumerate(self.labels(x)) for label in labels)
