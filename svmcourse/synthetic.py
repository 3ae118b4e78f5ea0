"""Generated data in the plane. Each function returns X and y, with y = −1, +1, −1, +1, …

numpy promises never to change RandomState's numbers, so a seed freezes a data set.
"""

import numpy as np
from numpy.random import RandomState

from svmlib.arrays import Labels, Matrix

Data = tuple[Matrix, Labels]


def alternating(m: int) -> Labels:
    return np.resize([-1, 1], m)


def blobs(m: int = 60, noise: float = 0.25, seed: int = 0) -> Data:
    """Two Gaussian clouds, at ±(0.5, 0.35)."""
    y = alternating(m)
    return np.outer(y, [0.5, 0.35]) + noise * RandomState(seed).randn(m, 2), y


def moons(m: int = 200, noise: float = 1.5, seed: int = 0) -> Data:
    """Two interlocking half circles of radius 10."""
    y, random = alternating(m), RandomState(seed)
    angle = random.uniform(0, np.pi, m)
    arc = np.column_stack([10 * np.cos(angle) - 5, 10 * np.sin(angle) - 2.5])
    return -y[:, None] * arc + noise * random.randn(m, 2), y


def rings(m: int = 100, noise: float = 0.1, seed: int = 0) -> Data:
    """Class −1 on a circle of radius 0.45, inside class +1 on one of radius 1.1."""
    y, random = alternating(m), RandomState(seed)
    angle, radius = random.uniform(0, 2 * np.pi, m), np.where(y > 0, 1.1, 0.45)
    circles = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return circles + noise * random.randn(m, 2), y


def xor(m: int = 80, noise: float = 0.2, seed: int = 0) -> Data:
    """Four clouds at (±0.7, ±0.7). The class is the sign of x₁x₂ at the cloud's centre."""
    corners = np.resize([[-0.7, 0.7], [0.7, 0.7], [0.7, -0.7], [-0.7, -0.7]], (m, 2))
    return corners + noise * RandomState(seed).randn(m, 2), alternating(m)
