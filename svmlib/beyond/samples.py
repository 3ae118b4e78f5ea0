"""Samples that are not vectors, and their input checks: strings and graphs."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Samples, Vector
from ..base import checks


def strings(X: Any) -> Samples:
    """A 1-D array of one or more strings."""
    X = np.asarray(checks.dense(X, "X"), dtype=object)
    if X.ndim != 1 or len(X) == 0:
        raise ValueError('X must be a list of strings, one per sample, such as ["cat", "car"].')
    for i, x in enumerate(X):
        if not isinstance(x, str):
            raise ValueError(f"This kernel compares strings, but X[{i}] is {x!r:.40}.")
    return X


@dataclass(frozen=True, eq=False)
class Graph:
    """An undirected graph: its adjacency matrix and, if you like, a label for each node."""

    adjacency: Any
    labels: Any = None

    def __post_init__(self) -> None:
        A = adjacency_matrix(self.adjacency)
        object.__setattr__(self, "adjacency", A)
        object.__setattr__(self, "labels", node_labels(self.labels, len(A)))

    @cached_property
    def modes(self) -> tuple[Vector, Vector]:
        """The eigenvalues aᵢ, and pᵢ = ⟨1, eigenvector i⟩². There are Σ pᵢaᵢⁿ walks of n steps."""
        values, vectors = np.linalg.eigh(self.adjacency)
        return values, vectors.sum(axis=0) ** 2


def adjacency_matrix(A: Any) -> Samples:
    A = checks.finite(A, "adjacency").copy()
    if A.ndim != 2 or A.shape[0] != A.shape[1] or A.size == 0:
        raise ValueError(f"An adjacency matrix is square and not empty, not of shape {A.shape}.")
    if A.min() < 0:
        raise ValueError("An adjacency matrix has no negative entries.")
    if np.abs(A - A.T).max() > 1e-12 * A.max():
        raise ValueError("Edges have no direction here, so the adjacency matrix must be symmetric.")
    A.flags.writeable = False
    return A


def node_labels(labels: Any, nodes: int) -> tuple[str, ...]:
    """The labels as text, so that any two can be sorted. 1 and 1.0 are the same label."""
    if labels is None:
        return ("",) * nodes
    labels = np.asarray(list(labels) if isinstance(labels, str) else labels, dtype=object)
    if labels.shape != (nodes,):
        raise ValueError(
            f"This graph needs {nodes} labels, one per node, not shape {labels.shape}."
        )
    return tuple(str(x).removesuffix(".0") if isinstance(x, Real) else str(x) for x in labels)


def graphs(X: Any) -> Samples:
    """A 1-D array of one or more Graphs, from Graphs or plain adjacency matrices."""
    found = []
    for i, x in enumerate(X if np.iterable(X) else []):
        try:
            found.append(x if isinstance(x, Graph) else Graph(x))
        except ValueError as error:
            raise ValueError(f"X must be a list of graphs. X[{i}] is not: {error}") from None
    if not found:
        raise ValueError("X must be a list of one or more graphs (adjacency matrices).")
    return np.array(found, dtype=object)
