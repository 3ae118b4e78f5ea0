"""For speed only: the SVCs of a multiclass scheme predict together.

One sample is often a support vector of many of them. Its kernel values are computed once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Indices, Matrix, Samples
from ..expansion import BLOCK
from ..inputs import checks
from ..kernels import Linear, as_kernel
from ..svc import SVC


def share_support(
    svms: list[Any], rows: list[Indices], X: Samples, index: Indices
) -> Callable[[Any], Matrix] | None:
    """A ↦ every classifier's f(A), if all are SVCs. Classifier j was fitted on X[rows[j]]."""
    if any(type(svm) is not SVC for svm in svms):
        return None
    if isinstance(svms[0].kernel, Linear):
        return Hyperplanes(svms)
    saw_everything = all(len(seen) == len(X) for seen in rows)
    return SharedSupport(svms, rows, X, np.zeros_like(index) if saw_everything else index)


class Hyperplanes:
    """With the linear kernel, each classifier is just its w and b."""

    def __init__(self, svms: list[SVC]) -> None:
        self.w, self.b = np.array([svm.w_ for svm in svms]), np.array([svm.b_ for svm in svms])

    def __call__(self, X: Any) -> Matrix:
        return checks.vectors(X, like=self.w) @ self.w.T + self.b


class SharedSupport:
    """f = k(X, support vectors) β + b, where β has a column per classifier.

    In one-vs-one a sample takes part in only N − 1 of the columns. So β is kept in one piece per
    group (class) of samples, without the columns that are all zero there.
    """

    def __init__(self, svms: list[SVC], rows: list[Indices], X: Samples, group: Indices) -> None:
        sample = np.concatenate([r[svm.support_] for r, svm in zip(rows, svms, strict=True)])
        column = np.repeat(np.arange(len(svms)), [len(svm.support_) for svm in svms])
        value = np.concatenate([svm.beta_[svm.support_] for svm in svms])
        group, start = group[sample], 0
        support: list[int] = []
        self.pieces = []
        for entries in (np.flatnonzero(group == g) for g in np.unique(group)):
            samples, i = np.unique(sample[entries], return_inverse=True)
            columns, j = np.unique(column[entries], return_inverse=True)
            beta = np.zeros((len(samples), len(columns)))
            beta[i, j] = value[entries]
            self.pieces.append((slice(start, start + len(samples)), columns, beta))
            support.extend(samples)
            start += len(samples)
        self.kernel, self.like = as_kernel(svms[0].kernel), X[:1].copy()
        self.k = self.kernel.against(X, np.array(support or [0]))
        self.b, self.block = np.array([svm.b_ for svm in svms]), max(BLOCK // (start + 1), 128)

    def __call__(self, X: Any) -> Matrix:
        X = self.kernel.check(X, like=self.like)
        f = np.tile(self.b, (len(X), 1))
        for start in range(0, len(X), self.block):
            block = slice(start, start + self.block)
            K = self.k(X[block])
            for samples, columns, beta in self.pieces:
                f[block, columns] += K[:, samples] @ beta
        return f
