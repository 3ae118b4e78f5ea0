import math

import numpy as np


def lift(X):
    return [[x1, x2, math.hypot(x1, x2) ** 2] for x1, x2 in X]


def phi(X):
    return [[1, a * a, 2**0.5 * a * b, b * b, 2**0.5 * a, 2**0.5 * b] for a, b in X]


def labellings(m, d):
    return 2 * sum(math.comb(m - 1, k) for k in range(d))


WRONG = {
    "lift": [
        lambda X: np.c_[abs(X), (X**2).sum(axis=1)],
        lambda X: np.c_[X, np.full(len(X), (X**2).sum())],
        lambda X: np.c_[X**2, (X**2).sum(axis=1)],
    ],
    "phi": [
        lambda X: np.array(phi(X))[:, [0, 1, 2, 3, 5, 4]],
        lambda X: phi(abs(X)),
        lambda X: np.array(phi(X)) * [1, 1, 1.41 / 2**0.5, 1, 1, 1],
    ],
    "labellings": [
        lambda m, d: labellings(m, max(d, 1)),  # stops at d = 1, and never asks about d = 0
        lambda m, d: 2 if m == 1 else labellings(m, d),
        lambda m, d: 2 * sum(math.comb(m, k) for k in range(d)),
    ],
}

HARMLESS = {
    "lift": {"X has only two columns": ["X as its first two columns alone"]},
    "phi": {"X has only two columns": ["X as its first two columns alone"]},
    "labellings": {"the recursion stops at d = 0 and at m = 1": ["if d <= 0:", "if m <= 1:"]},
}

FIXED = {"lift": {("X", 1)}, "phi": {("X", 1)}}
