"""Kernel PCA: the directions in feature space along which the samples vary most."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Matrix
from ..estimator import Transformer
from ..inputs import checks
from ..kernels import Linear
from .linalg import top_eigenpairs
from .training import TrainingSet


def centre_gram(K: Matrix) -> Matrix:
    """The Gram matrix of the samples after their mean μ in feature space is moved to zero."""
    # ⟨φᵢ − μ, φⱼ − μ⟩ = Kᵢⱼ − ⟨μ, φⱼ⟩ − ⟨φᵢ, μ⟩ + ⟨μ, μ⟩, where ⟨μ, φⱼ⟩ is the mean of column j
    means = K.mean(axis=0)
    centred = K - means
    centred -= (means - means.mean())[:, None]
    return centred


@dataclass(eq=False)
class KernelPCA(Transformer):
    """Projects samples on the first `n_components` principal directions in feature space.

    `eigenvalues_` are m times the variances along them. A direction without variance gives zeros.
    """

    n_components: int = 2
    kernel: Any = Linear()

    def fit(self, X: Any, y: Any = None) -> Self:
        n = checks.whole("n_components", self.n_components)
        training = TrainingSet(self, X, centre=True)
        if n > len(training.X):
            raise ValueError(f"{len(training.X)} sample(s) are too few for n_components={n}.")
        K = training.K
        values, V = top_eigenpairs(centre_gram(K), n)
        V *= np.sign(V[np.abs(V).argmax(axis=0), range(n)])  # either sign would do: settle on one
        real = values > 4 * len(K) * np.finfo(float).eps * np.abs(K.diagonal()).max()
        self.eigenvalues_, self.eigenvectors_ = np.where(real, values, 0), V
        # The direction Σ vᵢ(φᵢ − μ) = Σ (vᵢ − mean v)φᵢ has length √λ. Scale it to length 1.
        alpha = (V - V.mean(axis=0)) / np.sqrt(np.where(real, values, np.inf))
        self._f = training.function(alpha, b=-K.mean(axis=0) @ alpha)  # μ projects to zero
        return self

    def transform(self, X: Any) -> Matrix:
        self._check_fitted()
        return self._f(X)

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        self.fit(X)
        return self.eigenvectors_ * np.sqrt(self.eigenvalues_)  # Kv / √λ = √λ v
