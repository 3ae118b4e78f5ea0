"""A change of coordinates in which one step size suits every direction."""

import numpy as np

from .arrays import Matrix, Vector


class Coordinates:
    """Centred on the weighted samples, along their principal axes, each axis scaled."""

    def __init__(self, X: Matrix, weight: Vector) -> None:
        self.total = weight.sum()
        self.centre = weight @ X / self.total
        Z = np.sqrt(weight)[:, None] * (X - self.centre)
        _, s, self.axes = np.linalg.svd(Z, full_matrices=False)
        self.shrink = s**2 / (1 + s**2)

    def __call__(self, dw: Vector, db: float) -> tuple[Vector, float]:
        dw = dw - db * self.centre
        dw = dw - (self.shrink * (self.axes @ dw)) @ self.axes
        return dw, db / self.total - self.centre @ dw
