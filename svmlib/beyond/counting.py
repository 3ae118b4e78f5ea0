"""Kernels whose feature map counts things: the substrings of a text, the labels in a graph.

There are far too many possible things for a column each, and a sample holds only a few of them.
So φ(x) is a Counter, and the Gram matrix comes from an index like the one at the back of a book.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count, repeat
from typing import Any

import numpy as np

from ..arrays import Indices, Matrix, Samples, Vector
from ..base import Kernel, Rows, checks


class CountingKernel(Kernel):
    """k(x, x′) = Σᵤ φᵤ(x) φᵤ(x′), where φᵤ(x) counts u in x. A subclass writes `features`."""

    is_definite = True

    def features(self, x: Any) -> Counter[Any]:
        raise NotImplementedError

    def gram(self, A: Samples, B: Samples) -> Matrix:
        return CountIndex(self.features, B)(A)

    def against(self, B: Samples) -> Rows:
        return CountIndex(self.features, B)

    def diagonal(self, X: Samples) -> Vector:
        return np.array([sum(n * n for n in self.features(x).values()) for x in X], dtype=float)

    def weights(self, X: Any, beta: Any, normalized: bool = False) -> dict[Any, float]:
        """w = Σ βᵢ φ(xᵢ), one weight per feature. `normalized` is for Normalized(self)."""
        X = self.check(X)
        beta = checks.per_sample(checks.finite(beta, "beta"), len(X), "beta")
        w: dict[Any, float] = defaultdict(float)
        for x, beta_i in zip(X[beta != 0], beta[beta != 0].tolist(), strict=True):
            for u, value in self._vector(x, normalized).items():
                w[u] += beta_i * value
        return dict(w)

    def contributions(
        self, x: Any, w: Mapping[Any, float], normalized: bool = False
    ) -> dict[Any, float]:
        """wᵤφᵤ(x) for each feature u of one sample, strongest first. They add up to f(x) − b."""
        phi = self._vector(self.check([x])[0], normalized)
        terms = {u: w.get(u, 0.0) * value for u, value in phi.items()}
        return dict(sorted(terms.items(), key=lambda term: -abs(term[1])))

    def _vector(self, x: Any, normalized: bool) -> dict[Any, float]:
        phi = self.features(x)
        length = math.hypot(*phi.values()) if normalized else 1.0
        return {u: n / length for u, n in phi.items()}


class CountIndex:
    """The function A ↦ k(A, X), with the features of X counted once.

    A common feature gets a row in a dense table, since a matrix product is the fastest way to
    pair up many samples. A rare one gets a list of the samples that hold it.
    """

    def __init__(self, features: Callable[[Any], Counter[Any]], X: Samples) -> None:
        numbering: dict[Any, int] = defaultdict(count(1).__next__)  # 0 is for "not in X"
        found = [as_arrays(map(numbering.__getitem__, phi), phi) for phi in map(features, X)]
        self.features, self.numbering = features, dict(numbering)
        feature = np.concatenate([np.zeros(0, np.intp), *(ids for ids, _ in found)])
        counts = np.concatenate([np.zeros(0), *(n for _, n in found)])
        sample = np.repeat(np.arange(len(X)), [len(n) for _, n in found])

        holders = np.bincount(feature, minlength=1)
        is_common = holders > max(1, len(X) / 16)
        self.row = np.where(is_common, np.cumsum(is_common), 0)  # rare ones share a row of zeros
        self.table = np.zeros((is_common.sum() + 1, len(X)))
        common = is_common[feature]
        self.table[self.row[feature[common]], sample[common]] = counts[common]

        rare = np.flatnonzero(~common)[np.argsort(feature[~common])]
        self.sample, self.counts = sample[rare], counts[rare]  # the lists, one after another
        self.size = np.where(is_common, 0, holders)
        self.end = np.cumsum(self.size)

    def __call__(self, A: Samples) -> Matrix:
        K = np.empty((len(A), self.table.shape[1]))
        for start in range(0, len(A), 256):
            counted = map(self.features, A[start : start + 256])
            block = [as_arrays(map(self.numbering.get, phi, repeat(0)), phi) for phi in counted]
            common = np.zeros((len(block), len(self.table)))
            for row, (feature, counts) in zip(common, block, strict=True):
                row[self.row[feature]] = counts
            for i, row in enumerate(common @ self.table):
                np.add(row, self.look_up(*block[i]), out=K[start + i])
        return K

    def look_up(self, feature: Indices, counts: Vector) -> Vector:
        """What one sample's rare features add to its row of the Gram matrix."""
        size = self.size[feature]
        listed = (self.end[feature] - size.cumsum()).repeat(size)
        listed += np.arange(len(listed))  # the places of each feature's list in turn
        products = counts.repeat(size) * self.counts[listed]
        sums = np.bincount(self.sample[listed], products, self.table.shape[1])
        return sums.astype(float, copy=False)


def as_arrays(numbers: Iterable[int], phi: Counter[Any]) -> tuple[Indices, Vector]:
    return np.fromiter(numbers, np.intp, len(phi)), np.fromiter(phi.values(), float, len(phi))
