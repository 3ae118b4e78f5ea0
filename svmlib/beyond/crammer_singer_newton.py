"""The linear algebra of one Newton step on the Crammer–Singer problem."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Indices, Matrix

Mask = NDArray[np.bool_]
DIRECT = 700  # up to this many unknowns, elimination beats conjugate gradients
CG_STEPS = 500


@dataclass(frozen=True)
class Products:
    """The Gram matrix plus a constant. If `linear`, `data` is X and K = XXᵀ is never formed."""

    data: Matrix
    linear: bool
    constant: float = 0.0

    def __matmul__(self, V: Matrix) -> Matrix:
        product = self.data @ (self.data.T @ V if self.linear else V)
        return product + self.constant * (np.ones(len(V)) @ V)

    def among(self, rows: Indices) -> "Products":
        data = self.data[rows] if self.linear else self.data[np.ix_(rows, rows)]
        return Products(data, self.linear, self.constant)

    def plus(self, constant: float) -> "Products":
        return Products(self.data, self.linear, self.constant + constant)

    def mean_diagonal(self) -> float:
        trace = np.vdot(self.data, self.data) if self.linear else np.abs(self.data.diagonal()).sum()
        return float(trace / len(self.data))

    def whole(self) -> Matrix:
        return (self.data @ self.data.T if self.linear else self.data) + self.constant


def by_elimination(K: Products, free: Mask, target: Matrix, step: float) -> Matrix:
    """Solve (I/step + PKP) z = P·target exactly, as moves out of each row's first free entry."""
    first, classes = free.argmax(axis=1), np.arange(free.shape[1])
    i, c = np.nonzero(free & (classes != first[:, None]))
    moves = 1.0 * (classes == c[:, None]) - (classes == first[i, None])
    H = (K.among(i).whole() + (i == i[:, None]) / step) * (moves @ moves.T)
    z = np.zeros_like(target)
    z[i, c] = np.linalg.solve(H, target[i, c] - target[i, first[i]])
    z[np.arange(len(z)), first] = -z.sum(axis=1)
    return z


def by_weights(K: Products, free: Mask, pull_on_w: Matrix, step: float) -> Matrix:
    """The same z is PZu if K = ZZᵀ, with an unknown per weight: (I/step + ZᵀPZ) u = Zᵀ·error."""
    Z, count = np.c_[K.data, np.full(len(free), K.constant**0.5)], free.sum(axis=1, keepdims=True)
    N, d = free.shape[1], Z.shape[1]
    kept = (free[:, :, None] * Z[:, None]).reshape(len(Z), N * d)
    shared = kept / np.sqrt(count)
    H = np.eye(N * d) / step - shared.T @ shared
    H.reshape(N, d, N, d)[range(N), :, range(N)] += (kept.T @ Z).reshape(N, d, d)
    F = Z @ np.linalg.solve(H, pull_on_w.T.ravel()).reshape(N, d).T * free
    return F - free * F.sum(axis=1, keepdims=True) / count


def by_conjugate_gradients(
    K: Products, free: Mask, target: Matrix, step: float, tol: float
) -> Matrix:
    """Solve the same equations roughly, with products alone."""
    keep = free.astype(float)
    share, ones = free / free.sum(axis=1, keepdims=True), np.ones((free.shape[1],) * 2)

    def P(V: Matrix) -> Matrix:
        V = V * keep
        return V - V @ ones * share

    z, residual, direction = np.zeros_like(target), P(target), P(target)
    size = np.vdot(residual, residual)
    enough = 1e-3 * min(tol**2, float(size))
    for _ in range(CG_STEPS):
        image = P(K @ direction + direction / step)
        curvature = np.vdot(direction, image)
        if size <= enough or curvature <= 0:
            break
        z += size / curvature * direction
        residual -= size / curvature * image
        size, before = np.vdot(residual, residual), size
        direction = residual + size / before * direction
    return z


def newton(K: Products, free: Mask, error: Matrix, pull: Matrix, step: float) -> Matrix:
    """d with (I + step·PK) d = error. P keeps the free entries and centres rows; pull = K·error."""
    moves = free @ np.ones(free.shape[1]) - 1
    rows, d = np.flatnonzero(moves > 0), error.copy()
    near, free, weights = K.among(rows), free[rows], free.shape[1] * (K.data.shape[1] + 1)
    precise = step * K.constant < 1e7  # beyond that, `by_weights` loses too many digits
    if (
        K.linear
        and (precise or moves.sum() > DIRECT)
        and weights < min(0.8 * moves.sum(), 1.5 * DIRECT)
    ):
        pull_on_w = np.vstack([K.data.T @ error, K.constant**0.5 * error.sum(axis=0)])
        d[rows] -= by_weights(near, free, pull_on_w, step)
    elif moves.sum() <= DIRECT:
        d[rows] -= by_elimination(near, free, pull[rows], step)
    else:
        tol = float(np.linalg.norm(error)) / step
        d[rows] -= by_conjugate_gradients(near, free, pull[rows], step, tol)
    return d
