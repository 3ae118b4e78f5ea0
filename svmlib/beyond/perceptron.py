"""The kernel perceptron: add each misclassified sample to w, until none is left."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Matrix, Vector
from ..base import BinaryClassifier, checks
from ..kernels import Linear
from .training import TrainingSet


def count_mistakes(K: Matrix, y: Vector, epochs: int) -> tuple[Vector, list[int]]:
    """α, the number of mistakes made on each sample; and the number made in each pass."""
    alpha, mistakes = np.zeros(len(y)), []
    margin = np.zeros(len(y))  # yⱼf(xⱼ)
    # A mistake on sample i does w += yᵢφ(xᵢ) and b += yᵢ, so yⱼf(xⱼ) grows by yᵢyⱼ(Kᵢⱼ + 1).
    gain = (K + 1) * y * y[:, None]
    for _ in range(epochs):
        before = alpha.sum()
        for i in range(len(y)):
            if margin[i] <= 0:
                alpha[i] += 1
                margin += gain[i]
        mistakes.append(int(alpha.sum() - before))
        if mistakes[-1] == 0:
            break
    return alpha, mistakes


@dataclass(eq=False)
class KernelPerceptron(BinaryClassifier):
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, where αᵢ counts the mistakes on sample i and b = Σ αᵢyᵢ."""

    kernel: Any = Linear()
    epochs: int = 100
    shuffle: bool = True
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        epochs = checks.whole("epochs", self.epochs)
        rng = np.random.default_rng(checks.whole("seed", self.seed, low=0))
        training = TrainingSet(self, X)
        classes, y = checks.two_classes(y, len(training))
        order = rng.permutation(len(y)) if self.shuffle else np.arange(len(y))
        K = training.matrix()[np.ix_(order, order)]
        alpha, self.mistakes_ = count_mistakes(K, y[order], epochs)
        self.alpha_ = alpha[np.argsort(order)]
        self.beta_ = self.alpha_ * y
        self.b_ = float(self.beta_.sum())
        self.classes_, self.converged_ = classes, self.mistakes_[-1] == 0
        self._f = training.function(self.beta_, self.b_)
        return self._fitted_on(X)

    def decision_function(self, X: Any) -> Vector:
        return self._check(X)._f(X)
