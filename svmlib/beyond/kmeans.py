"""Kernel k-means: each sample joins the cluster whose mean in feature space is nearest."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Indices, Matrix
from ..base import Estimator, checks, warn
from ..kernels import Linear
from .training import TrainingSet


def squared_distances(K: Matrix, members: Matrix, sums: Matrix | None = None) -> Matrix:
    """D[c, i] = ‖φ(xᵢ) − μ_c‖², where members[c, i] is 1 if sample i is in cluster c, else 0."""
    sums = members @ K if sums is None else sums  # the caller may have it already
    size = members.sum(axis=1, keepdims=True)
    # ‖φᵢ − μ‖² = Kᵢᵢ − 2⟨φᵢ, μ⟩ + ⟨μ, μ⟩ = Kᵢᵢ − 2 Σⱼ Kᵢⱼ / size + Σⱼₗ Kⱼₗ / size², j and l in c
    return K.diagonal() - 2 * sums / size + (members * sums).sum(axis=1, keepdims=True) / size**2


def one_hot(labels: Indices, n: int) -> Matrix:
    return (labels == np.arange(n)[:, None]).astype(float)


def assign(D: Matrix) -> Indices:
    """Each sample's nearest cluster. A cluster left empty takes the worst-placed spare sample."""
    labels = D.argmin(axis=0)
    for empty in np.flatnonzero(np.bincount(labels, minlength=len(D)) == 0):
        spare = np.bincount(labels)[labels] > 1
        labels[np.where(spare, D.min(axis=0), -np.inf).argmax()] = empty
    return labels


def spread_out(K: Matrix, n: int, rng: np.random.Generator) -> Indices:
    """First clusters around n samples, each likely to be far from those before it (k-means++)."""
    D, nearest = np.empty((n, len(K))), np.ones(len(K))
    for c in range(n):
        i = (nearest / rng.exponential(size=len(K))).argmax()  # chosen with chance ∝ nearest
        D[c] = K.diagonal() - 2 * K[i] + K.diagonal()[i]
        nearest = np.minimum(nearest, D[c]) if c else D[c]
    return assign(D)


def lloyd(K: Matrix, labels: Indices, n: int, max_iter: int) -> tuple[float, int, Indices]:
    """Reassign until nothing improves. Returns Σ ‖φᵢ − its mean‖², the steps taken, the labels."""
    sums, everyone = one_hot(labels, n) @ K, np.arange(len(K))
    rounding = 1e-14 * np.abs(K.diagonal()).sum()
    for step in range(max_iter + 1):
        D = squared_distances(K, one_hot(labels, n), sums)
        inertia, new = D[labels, everyone].sum(), assign(D)
        if inertia - D[new, everyone].sum() <= rounding or step == max_iter:
            break
        moved = np.flatnonzero(new != labels)
        sums += (one_hot(new[moved], n) - one_hot(labels[moved], n)) @ K[moved]
        labels = new
    return float(inertia), step + 1, labels


@dataclass(eq=False)
class KernelKMeans(Estimator):
    """Clusters the samples from `n_init` seeded starts, and keeps the best."""

    n_clusters: int = 2
    kernel: Any = Linear()
    n_init: int = 10
    max_iter: int = 300
    seed: int = 0
    kind = "clusterer"

    def fit(self, X: Any, y: Any = None) -> Self:
        n = checks.whole("n_clusters", self.n_clusters)
        n_init = checks.whole("n_init", self.n_init)
        max_iter = checks.whole("max_iter", self.max_iter)
        rng = np.random.default_rng(checks.whole("seed", self.seed, low=0))
        training = TrainingSet(self, X, centre=True)
        if n > len(training):
            raise ValueError(f"{len(training)} sample(s) are too few for n_clusters={n}.")
        K = training.matrix()
        runs = (lloyd(K, spread_out(K, n, rng), n, max_iter) for _ in range(n_init))
        self.inertia_, steps, self.labels_ = min(runs, key=lambda run: run[0])
        members = one_hot(self.labels_, n)
        alpha = members.T / members.sum(axis=1)  # μ_c = Σᵢ α[i, c] φ(xᵢ)
        # ‖φ(x) − μ_c‖² − k(x, x) = −2⟨φ(x), μ_c⟩ + ⟨μ_c, μ_c⟩
        self._f = training.function(-2 * alpha, b=(alpha.T @ K * alpha.T).sum(axis=1))
        self.n_iter_ = min(steps, max_iter)
        if steps > max_iter:
            warn(f"The clusters had not settled after max_iter={max_iter} steps. Raise it.")
        return self._fitted_on(X)

    def predict(self, X: Any) -> Indices:
        """The nearest cluster. k(x, x) adds the same to every distance, so it is left out."""
        return self._check(X)._f(X).argmin(axis=1)

    def fit_predict(self, X: Any, y: Any = None) -> Indices:
        return self.fit(X).labels_
