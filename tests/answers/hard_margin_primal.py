import numpy as np


def widest_in_1d(x, y):
    n = sum(y < 0)
    low, high = sorted(x)[n - 1 : n + 1]
    return tuple(np.linalg.solve([[low, 1], [high, 1]], [-1, 1]))


def hinge(w, b, X, y):
    values = [label * (np.dot(w, x) + b) for x, label in zip(X, y, strict=True)]
    return [0 if yf >= 1 else 1 - yf for yf in values]


def hinge_subgradient(w, b, X, y):
    dw, db = np.zeros(len(w)), 0
    for x, label, violation in zip(X, y, hinge(w, b, X, y), strict=True):
        if violation > 0:
            dw, db = dw - label * x, db - label
    return dw, db


def between(low, high):
    return 2 / (high - low), (low + high) / (low - high)


def slopes(X, y, weights):
    return -(weights * y) @ X, -(weights * y).sum()


WRONG = {
    "widest_in_1d": [
        lambda x, y: between(x[y < 0].mean(), x[y > 0].mean()),
        lambda x, y: between(*np.sort(x)[len(x) // 2 - 1 :][:2]),
        lambda x, y: between(*np.sort(x)[np.diff(np.sort(x)).argmax() :][:2]),
        lambda x, y: between(min(x[y < 0], key=abs), min(x[y > 0], key=abs)),
    ],
    "hinge": [
        lambda w, b, X, y: np.maximum(0, 1 - (y * (X @ w) + b)),
        lambda w, b, X, y: np.maximum(0, 1 - abs(X @ w + b)),
        lambda w, b, X, y: np.clip(1 - y * (X @ w + b), 0, 1),
        lambda w, b, X, y: abs(y - (X @ w + b)),
    ],
    "hinge_subgradient": [
        lambda w, b, X, y: slopes(X, y, y * (X @ w) + b < 1),
        lambda w, b, X, y: slopes(X, y, abs(X @ w + b) < 1),
        lambda w, b, X, y: slopes(X, y, np.array(hinge(w, b, X, y))),
        lambda w, b, X, y: slopes(X, y, y * (X @ w + b) < np.linalg.norm(w)),
    ],
}

HARMLESS = {
    "widest_in_1d": {
        "A label is −1 or +1.": [
            "low, high = (x[y <= -1].max(), x[y == +1].min())",
            "low, high = (x[y == -1].max(), x[y >= +1].min())",
            "low, high = (x[y == -1].max(), x[y == 1].min())",
        ],
    },
}
