import itertools

import numpy as np


def w_from_alpha(alpha, X, y):
    return X[y == 1].T @ alpha[y == 1] - X[y == -1].T @ alpha[y == -1]


def objective(alpha, y, K):
    pairs = itertools.product(range(len(y)), repeat=2)
    return sum(alpha) - 0.5 * sum(alpha[i] * alpha[j] * y[i] * y[j] * K[i, j] for i, j in pairs)


def b_from_alpha(alpha, X, y):
    s = np.flatnonzero(alpha > 1e-8)[-1]
    return y[s] - np.dot(w_from_alpha(alpha, X, y), X[s])


def b_each(alpha, X, y):
    return y - X @ w_from_alpha(alpha, X, y)


WRONG = {
    "w_from_alpha": [
        lambda alpha, X, y: y[alpha > 0] @ X[alpha > 0],
        lambda alpha, X, y: w_from_alpha(alpha, X, y) / 2,
        lambda alpha, X, y: w_from_alpha(alpha, X, y) / alpha.sum(),
    ],
    "objective": [
        lambda alpha, y, K: alpha.sum() - alpha**2 @ np.diag(K) / 2,
        lambda alpha, y, K: objective(alpha, y, np.triu(K)),
        lambda alpha, y, K: objective(alpha, y, K @ K.T),
        lambda alpha, y, K: alpha.sum() / 2,
    ],
    "b_from_alpha": [
        lambda alpha, X, y: (b_each(alpha, X, y) - y)[alpha > 0].mean(),
        lambda alpha, X, y: b_each(alpha, X, y)[alpha > 0].sum() / len(y),
        lambda alpha, X, y: b_each(alpha, X, y)[alpha > 0].sum() / 2,
        lambda alpha, X, y: np.median(b_each(alpha, X, y)),
        lambda alpha, X, y: b_each(alpha, X, y)[1],
    ],
}

HARMLESS = {
    "w_from_alpha": {
        "Dividing by a label is multiplying by it.": ["return alpha / y @ X"],
    },
    "objective": {
        "Dividing by a label is multiplying by it.": [
            "return float(alpha.sum() - alpha * y @ K @ (alpha / y) / 2)",
            "return float(alpha.sum() - alpha / y @ K @ (alpha * y) / 2)",
        ],
    },
    "b_from_alpha": {
        "Dividing by a label is multiplying by it.": ["w = alpha / y @ X"],
        "No α is negative.": ["support = alpha != 0"],
    },
}
