"""The transductive SVM: unlabelled points push the boundary into the gaps between clusters.

    minimise ½‖w‖² + C Σ hinge(labelled) + C_unlabelled Σ hinge(unlabelled, with guessed labels)

over f and the guesses. That is not convex, so the search can end in a poor local minimum.
"""

import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Samples, Vector
from ..base import BinaryClassifier, checks, warn
from ..dual import solve
from ..kernels import Linear
from ..solver import Gram, KernelMachine

GROWTH = 20  # the guesses are taken in a twentieth at a time
REFITS = 100  # after that, the most times that they may change


def guess(f: Vector, positives: int, negatives: int) -> Vector:
    """+1 for the points with the highest f, −1 for those with the lowest, and 0 for the rest."""
    rank = np.argsort(np.argsort(f, kind="stable"))
    return 1.0 * (rank >= len(f) - positives) - (rank < negatives)


@dataclass(frozen=True, eq=False)
class Stage:
    """One step of the search: the guesses (−1, +1, or 0 for none yet) and the fit to them."""

    guesses: Vector
    svm: "TransductiveSVC"


@dataclass(eq=False)
class TransductiveSVC(KernelMachine, BinaryClassifier):
    """`fit(X, y, unlabelled=U)` learns from the labelled X and from where the points U lie."""

    C: float = 1.0
    kernel: Any = Linear()
    tol: float = 1e-6
    C_unlabelled: float | None = None
    positive_fraction: float | None = None

    def fit(self, X: Any, y: Any, unlabelled: Any = None) -> Self:
        checks.same_columns(unlabelled, getattr(X, "columns", None), "unlabelled")
        K = Gram(self.kernel, X)
        classes, y = checks.two_classes(y, len(K))
        U = unlabelled_points(unlabelled, K)
        C = checks.positive("C", self.C)
        C_unlabelled = C if self.C_unlabelled is None else self.C_unlabelled
        fraction = np.mean(y > 0) if self.positive_fraction is None else self.positive_fraction
        checks.positive("C_unlabelled", C_unlabelled)
        checks.number("positive_fraction", fraction, low=0, high=1)
        K, stages = Gram(self.kernel, np.concatenate([K.X, U])), list[Stage]()
        positives = round(fraction * len(U))
        negatives = len(U) - positives

        def refit(guesses: Vector) -> Vector:
            """Fit an SVC to the labels and these guesses, starting from the last one."""
            signs = np.concatenate([y, guesses])
            bound = signs * np.repeat([C, C_unlabelled], [len(y), len(U)])
            start = self.beta_ if stages else None
            lo, hi = np.minimum(bound, 0), np.maximum(bound, 0)
            self.keep(K, solve(K, signs, lo, hi, tol=self.tol, start=start))._fitted_on(X)
            self.classes_, self.alpha_ = classes, np.abs(self.beta_)
            stages.append(Stage(guesses, copy.copy(self)))
            return self.expansion_(K.X)[len(y) :]

        for name in ("stages_", "guesses_"):  # an earlier fit's must not be copied into a Stage
            vars(self).pop(name, None)
        f = refit(np.zeros(len(U)))
        # Trust the surest guesses first, so that each label spreads along its own cluster.
        for share in np.linspace(0, 1, min(GROWTH, len(U)) + 1)[1:]:
            f = refit(guess(f, round(share * positives), round(share * negatives)))
        # From here on, guessing again and refitting each lower the objective.
        for _ in range(REFITS):
            better = guess(f, positives, negatives)
            new, old = (np.maximum(1 - g * f, 0).sum() for g in (better, stages[-1].guesses))
            if new >= old - 4 * self.tol:
                break
            f = refit(better)
        else:
            warn(f"The guesses were still changing after {REFITS} refits.")
        self.stages_, self.guesses_ = stages, classes[(stages[-1].guesses > 0).astype(int)]
        return self

    def decision_function(self, X: Any) -> Vector:
        return self._check(X).expansion_(X)


def unlabelled_points(U: Any, K: Gram) -> Samples:
    if U is None or (hasattr(U, "__len__") and len(U) == 0):
        return K.X[:0]
    if K.kernel.precomputed:
        raise ValueError("Unlabelled points need a kernel to compare them, not Precomputed().")
    try:
        return K.kernel.check(U, like=K.X)
    except ValueError as error:
        raise ValueError(f"In the unlabelled points: {error}") from None
