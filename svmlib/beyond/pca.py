"""Kernel PCA: the directions in feature space along which the samples vary most."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Matrix, Vector
from ..base import Estimator, checks
from ..kernels import Linear
from .training import TrainingSet

SPARE, PRODUCTS = 12, 100  # vectors beyond those wanted, which hasten them; the most products


def centre_gram(K: Matrix) -> Matrix:
    """The Gram matrix of the samples after their mean μ in feature space is moved to zero."""
    # ⟨φᵢ − μ, φⱼ − μ⟩ = Kᵢⱼ − ⟨μ, φⱼ⟩ − ⟨φᵢ, μ⟩ + ⟨μ, μ⟩, where ⟨μ, φⱼ⟩ is the mean of column j
    means = K.mean(axis=0)
    centred = K - means
    centred -= (means - means.mean())[:, None]
    return centred


def top_eigenpairs(K: Matrix, n: int) -> tuple[Vector, Matrix]:
    """The n largest eigenvalues of a symmetric matrix, and their eigenvectors as columns.

    Multiplied by K again and again, a few random vectors turn towards them. If that takes too
    long, or some large eigenvalue is negative and may hide others, solve the whole problem.
    """
    image = np.random.default_rng(0).standard_normal((len(K), 2 * n + SPARE))
    for _ in range(PRODUCTS if len(K) > 10 * image.shape[1] else 0):
        image = K @ (basis := np.linalg.qr(image).Q)
        values, turn = (a[..., : -n - 1 : -1] for a in np.linalg.eigh(basis.T @ image))
        residual = np.linalg.norm(image @ turn - basis @ turn * values, axis=0)  # ‖Kv − λv‖
        if values[-1] >= -1e-14 * values[0] and all(residual <= 1e-10 * values + 1e-14 * values[0]):
            return values, basis @ turn
    values, vectors = np.linalg.eigh(K)
    return values[: -n - 1 : -1].copy(), vectors[:, : -n - 1 : -1].copy()


@dataclass(eq=False)
class KernelPCA(Estimator):
    """Projects samples on the first `n_components` principal directions in feature space."""

    n_components: int = 2
    kernel: Any = Linear()

    def fit(self, X: Any, y: Any = None) -> Self:
        n = checks.whole("n_components", self.n_components)
        training = TrainingSet(self, X, centre=True)
        if n > len(training):
            raise ValueError(f"{len(training)} sample(s) are too few for n_components={n}.")
        K = training.matrix()
        values, V = top_eigenpairs(centre_gram(K), n)
        V *= np.sign(V[np.abs(V).argmax(axis=0), range(n)])  # either sign would do: settle on one
        real = values > 4 * len(K) * np.finfo(float).eps * np.abs(K.diagonal()).max()
        self.eigenvalues_, self.eigenvectors_ = np.where(real, values, 0), V
        # The direction Σ vᵢ(φᵢ − μ) = Σ (vᵢ − mean v)φᵢ has length √λ. Scale it to length 1.
        alpha = (V - V.mean(axis=0)) / np.sqrt(np.where(real, values, np.inf))
        self._f = training.function(alpha, b=-K.mean(axis=0) @ alpha)  # μ projects to zero
        return self._fitted_on(X)

    def transform(self, X: Any) -> Matrix:
        return self._check(X)._f(X)

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        self.fit(X)
        return self.eigenvectors_ * np.sqrt(self.eigenvalues_)  # Kv / √λ = √λ v
