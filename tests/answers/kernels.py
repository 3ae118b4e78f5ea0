import math

import numpy as np


def polynomial(A, B, degree, c):
    return np.power(np.einsum("ik,jk->ij", A, B) + c, degree)


def squared_distance(K, i, j):
    difference = np.eye(len(K))[i] - np.eye(len(K))[j]
    return difference @ K @ difference


def rbf(A, B, sigma):
    return [[math.exp(-0.5 * (math.dist(a, b) / sigma) ** 2) for b in B] for a in A]


WRONG = {
    "polynomial": [
        lambda A, B, degree, c: abs(A @ B.T + c) ** degree,
        lambda A, B, degree, c: (A @ B.T + c**2) ** degree,
        lambda A, B, degree, c: (A @ B.T + c) ** max(degree, 2),
        lambda A, B, degree, c: (A @ B.T + (c or 1)) ** degree,
    ],
    "squared_distance": [
        lambda K, i, j: K[i, i] + K[j, j] - 2 * abs(K[i, j]),
        lambda K, i, j: 2 * (K[i, i] - K[i, j]),
        lambda K, i, j: (K[i, i] ** 0.5 - K[j, j] ** 0.5) ** 2,
    ],
    "rbf": [
        lambda A, B, sigma: np.exp(-(abs(A[:, None] - B).sum(axis=2) ** 2) / (2 * sigma**2)),
        lambda A, B, sigma: np.exp(-((A[:, None] - B) ** 2).mean(axis=2) / sigma**2),
        lambda A, B, sigma: np.exp(-sigma * ((A[:, None] - B) ** 2).sum(axis=2)),
    ],
}
