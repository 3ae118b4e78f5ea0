import math

import numpy as np


def to_signs(names, positive):
    return [1 if name == positive else -1 for name in names]


def error_rate(predicted, actual):
    return 1 - sum(p == a for p, a in zip(predicted, actual, strict=True)) / len(actual)


def nearest_label(x, X, y):
    return min(zip(X, y, strict=True), key=lambda sample: math.dist(sample[0], x))[1]


WRONG = {
    "nearest_label": [
        lambda x, X, y: y[abs(X[:, 0] - x[0]).argmin()],
        lambda x, X, y: y[abs(X - x).max(axis=1).argmin()],
        lambda x, X, y: y[np.argmax(X @ x)],
    ],
}
