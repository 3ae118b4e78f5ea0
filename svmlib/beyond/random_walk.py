"""The geometric random-walk kernel: two graphs are alike if they allow many of the same walks."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Matrix, Samples
from ..base import Kernel, checks
from .samples import graphs


@dataclass(frozen=True)
class RandomWalk(Kernel):
    """k(G, G′) = Σₙ decayⁿ (walks of n steps in G)(walks of n steps in G′)"""

    decay: float = 0.01

    def __post_init__(self) -> None:
        checks.positive("decay", self.decay)

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return graphs(X)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        growth = max(G.modes[0][-1] for G in A) * max(G.modes[0][-1] for G in B)
        if self.decay * growth > 1 - 1e-10:  # eigenvalues are rounded, so stop just short of 1
            raise ValueError(
                f"With decay={self.decay:g} the sum over walks diverges: on these graphs their "
                f"number grows {growth:.4g}-fold with each step. Keep decay below {1 / growth:.4g}."
            )
        K = np.zeros((len(A), len(B)))
        b, q = np.concatenate([graph.modes for graph in B], axis=1)  # all of B, end to end
        starts = np.cumsum([0] + [len(graph.adjacency) for graph in B[:-1]])
        for row, graph in zip(K, A, strict=True):
            a, p = graph.modes
            # Σₙ decayⁿ (Σᵢ pᵢaᵢⁿ)(Σⱼ qⱼbⱼⁿ) = Σᵢⱼ pᵢqⱼ / (1 − decay·aᵢbⱼ), by the geometric series
            row[:] = np.add.reduceat(p @ (1 / (1 - np.outer(self.decay * a, b))) * q, starts)
        return K
