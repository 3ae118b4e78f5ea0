"""What the solver is asked, what it answers, and what an estimator keeps of that."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ..arrays import Indices, Vector
from ..base import Estimator, Expansion

VARIABLES = 2**17  # in all the problems of a batch: few enough to stay near the processor


class Problem(NamedTuple):
    """Minimise ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total. βᵢ belongs to sample rows[i]."""

    rows: Indices
    p: Vector
    lo: Vector
    hi: Vector
    total: float = 0.0
    tol: float = 1e-6
    start: Vector | None = None


class Solution(NamedTuple):
    beta: Vector
    b: float  # (Kβ)ᵢ + b = pᵢ wherever βᵢ is strictly between its bounds
    gap: float  # the relative duality gap; NaN if K is indefinite, since then it proves nothing
    steps: int
    objective: float  # Q = pᵀβ − ½βᵀKβ
    w: Vector | None  # Σ βᵢxᵢ, for the linear kernel


def batches(problems: Sequence[Problem]) -> list[Indices]:
    """The problems' positions, in batches of like size."""
    sizes = np.array([len(problem.p) for problem in problems])
    count = min(math.ceil(sizes.sum() / VARIABLES), len(sizes))
    return np.array_split(sizes.argsort(kind="stable"), count)


class KernelMachine(Estimator):
    """Has learnt f(x) = Σ βᵢ k(xᵢ, x) + b, which is `expansion_`."""

    def keep(self, K: Any, solution: Solution, rows: Indices | None = None) -> Self:
        """Take over a solution on K's samples, or on `rows`. m + i is sample i again."""
        beta, self.b_, self.duality_gap_, self.n_iter_, self.objective_, self._w = solution
        self.beta_ = beta.reshape(-1, len(K)).sum(axis=0) if rows is None else beta
        self.support_ = np.flatnonzero(self.beta_)
        if self._w is None:
            self.expansion_ = Expansion.of(K.kernel, K.X, self.beta_, self.b_, rows)
        else:
            self.expansion_ = Expansion.linear(K.kernel, self._w, self.b_)
        return self

    @property
    def w_(self) -> Vector:
        """w = Σ βᵢ xᵢ, so that f(x) = ⟨w, x⟩ + b."""
        if (w := self._check()._w) is None:
            raise AttributeError("Only the linear kernel has w_. With others, w is never formed.")
        return w
