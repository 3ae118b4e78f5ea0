"""The transductive SVM: unlabelled points push the boundary into the gaps between clusters.

    minimise ½‖w‖² + C Σ hinge(labelled) + C_unlabelled Σ hinge(unlabelled, with guessed labels)

over f and the guesses. That is not convex, so the search can end in a poor local minimum.
"""

import copy
import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Samples, Vector
from ..errors import ConvergenceWarning
from ..estimator import BinaryClassifier, takes_gram
from ..inputs import checks
from ..kernels import Linear, as_kernel
from ..machine import KernelMachine

GROWTH = 20  # the guesses are taken in a twentieth at a time
REFITS = 100  # after that, the most times that they may change


def guess(f: Vector, positives: int, negatives: int) -> Vector:
    """+1 for the points with the highest f, −1 for those with the lowest, and 0 for the rest."""
    rank = np.argsort(np.argsort(f, kind="stable"))
    return 1.0 * (rank >= len(f) - positives) - (rank < negatives)


def hinge(y: Vector, f: Vector) -> float:
    return float(np.maximum(1 - y * f, 0).sum())


@dataclass(frozen=True, eq=False)
class Stage:
    """One step of the search: the guesses (−1, +1, or 0 for none yet) and the fit to them."""

    guesses: Vector
    svm: "TransductiveSVC"


@dataclass(eq=False)
class TransductiveSVC(KernelMachine, BinaryClassifier):
    """`fit(X, y, unlabelled=U)` learns from the labelled X and from where the points U lie.

    `positive_fraction` of U is given the larger label; by default, the same fraction as in y.
    `C_unlabelled` is C unless given. After `fit`, `guesses_` labels U, `alpha_` covers X and then
    U, and `stages_` lists every Stage. The first is the supervised fit, and the last is the result.
    `duality_gap_` certifies the fit to the final guesses, not the guesses themselves.
    """

    C: float = 1.0
    kernel: Any = Linear()
    tol: float = 1e-6
    C_unlabelled: float | None = None
    positive_fraction: float | None = None

    def fit(self, X: Any, y: Any, unlabelled: Any = None) -> Self:
        X = self._samples(X)
        classes, y = checks.two_classes(y, len(X))
        U = self._unlabelled(unlabelled, X)
        C, C_unlabelled, fraction = self._settings(y)
        both, stages = np.concatenate([X, U]), list[Stage]()
        positives = round(fraction * len(U))
        negatives = len(U) - positives

        def refit(guesses: Vector) -> Vector:
            """Fit an SVC to the labels and these guesses, starting from the last one."""
            signs = np.concatenate([y, guesses])
            bound = signs * np.repeat([C, C_unlabelled], [len(X), len(U)])
            start = self.beta_ if stages else None
            self._solve(both, signs, np.minimum(bound, 0), np.maximum(bound, 0), start=start)
            self.classes_, self.alpha_ = classes, np.abs(self.beta_)
            stages.append(Stage(guesses, copy.copy(self)))
            return self._f(both)[len(X) :]

        for name in ("stages_", "guesses_"):  # an earlier fit's must not be copied into a Stage
            vars(self).pop(name, None)
        f = refit(np.zeros(len(U)))
        # Trust the surest guesses first, so that each label spreads along its own cluster.
        for share in np.linspace(0, 1, min(GROWTH, len(U)) + 1)[1:]:
            f = refit(guess(f, round(share * positives), round(share * negatives)))
        # From here on, guessing again and refitting each lower the objective.
        for _ in range(REFITS):
            better = guess(f, positives, negatives)
            if hinge(better, f) >= hinge(stages[-1].guesses, f) - 4 * self.tol:
                break
            f = refit(better)
        else:
            message = f"The guesses were still changing after {REFITS} refits."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.stages_, self.guesses_ = stages, classes[(stages[-1].guesses > 0).astype(int)]
        return self

    def decision_function(self, X: Any) -> Vector:
        return self._f(X)

    def _unlabelled(self, U: Any, X: Samples) -> Samples:
        if U is None or (hasattr(U, "__len__") and len(U) == 0):
            return X[:0]
        if takes_gram(self):
            raise ValueError("Unlabelled points need a kernel to compare them, not Precomputed().")
        try:
            return as_kernel(self.kernel).check(U, like=X)
        except ValueError as error:
            raise ValueError(f"In the unlabelled points: {error}") from None

    def _settings(self, y: Vector) -> tuple[float, float, float]:
        C_unlabelled = self.C if self.C_unlabelled is None else self.C_unlabelled
        fraction = np.mean(y > 0) if self.positive_fraction is None else self.positive_fraction
        return (
            checks.positive("C", self.C),
            checks.positive("C_unlabelled", C_unlabelled),
            checks.number("positive_fraction", fraction, low=0, high=1),
        )
