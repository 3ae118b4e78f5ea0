"""A change of coordinates in which one step size suits every direction.

Where the samples spread widely, a small change of w moves f(x) a lot, so steps must be short.
Where they spread little, steps must be long. So centre the samples, turn to their principal axes,
and give each axis its own step. The objective stays the same; only the way down changes.
"""

import numpy as np

from ..arrays import Matrix, Vector


class Frame:
    """The samples, centred and, if d > m, turned so that m coordinates hold them."""

    def __init__(self, X: Matrix) -> None:
        self.centre, self.basis = X.mean(axis=0), None
        self.X = X - self.centre
        if len(X) < X.shape[1] and len(X) <= 1000:  # past that, turning costs more than it saves
            self.basis, R = np.linalg.qr(self.X.T)
            self.X = R.T.copy()

    def original(self, w: Vector, b: float) -> tuple[Vector, float]:
        """The same boundary in the caller's coordinates."""
        w = w if self.basis is None else self.basis @ w
        return w, float(b - self.centre @ w)


def principal_axes(Z: Matrix) -> tuple[Vector, Matrix]:
    """The sum of squares of Z along each of its principal axes, and the axes as rows."""
    if 2 * len(Z) >= Z.shape[1]:
        squares, axes = np.linalg.eigh(Z.T @ Z)
        if squares[-1] < 1e10 * (1 + squares[0]):  # else rounding has blurred the narrow axes
            return squares.clip(0), axes.T.copy()
    _, lengths, axes = np.linalg.svd(Z, full_matrices=False)
    return lengths**2, axes


def widest_axes(Z: Matrix, rank: int, rng: np.random.Generator) -> tuple[Vector, Matrix]:
    """Roughly the first `rank` principal axes: random mixtures of the rows lean towards them."""
    basis = np.linalg.qr(Z.T @ rng.normal(size=(len(Z), rank))).Q
    basis = np.linalg.qr(Z.T @ (Z @ basis)).Q
    squares, axes = principal_axes(Z @ basis)
    return squares, axes @ basis.T


class Rescaling:
    """Divides a gradient (dw, db) by the curvature of ½‖w‖² + ½ Σ weightᵢ f(xᵢ)².

    When m and d are both large, only the `rank` widest axes get a step of their own.
    """

    def __init__(self, X: Matrix, weight: Vector, rank: int, rng: np.random.Generator) -> None:
        self.total = weight.sum()
        self.centre = weight @ X / self.total
        Z = X - self.centre
        Z *= np.sqrt(weight)[:, None]
        if min(Z.shape) > 4 * rank:
            squares, self.axes = widest_axes(Z, rank, rng)
            self.elsewhere = 1 / (1 + squares.min())  # the step in all other directions
        else:
            squares, self.axes = principal_axes(Z)
            self.elsewhere = float(len(self.axes) < X.shape[1])
        self.along = 1 / (1 + squares) - self.elsewhere

    def __call__(self, dw: Vector, db: float) -> tuple[Vector, float]:
        dw = dw - db * self.centre
        dw = self.elsewhere * dw + (self.along * (self.axes @ dw)) @ self.axes
        return dw, db / self.total - self.centre @ dw
