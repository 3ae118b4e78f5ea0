import math

import numpy as np


def f(w, b, x):
    return b + sum(weight * feature for weight, feature in zip(w, x, strict=True))


def classify(w, b, X):
    return [-1 if f(w, b, x) < 0 else 1 for x in X]


def signed_distance(w, b, X):
    on_boundary = -b * w / (w @ w)
    return (X - on_boundary) @ (w / math.hypot(*w))


def margin_width(w, b, X, y):
    distances = signed_distance(w, b, X)
    return 2 * min(distances[y == 1].min(), -distances[y == -1].max())


def canonical(w, b, X, y):
    s = max(1 / abs(f(w, b, x)) for x in X)
    return s * w, s * b


def scaled(w, b, s):
    return s * w, s * b


WRONG = {
    "classify": [
        lambda w, b, X: np.where(np.round(X @ w + b) >= 0, 1, -1),
        lambda w, b, X: np.where((X @ w + b).astype(int) >= 0, 1, -1),
        lambda w, b, X: np.where(X @ w >= abs(b), 1, -1),
    ],
    "signed_distance": [
        lambda w, b, X: (X @ w + b) / abs(w).sum(),
        lambda w, b, X: (X @ w + b) / math.hypot(*w, b),
        lambda w, b, X: (X @ w + b) / math.hypot(*w[:2]),
    ],
    "margin_width": [
        lambda w, b, X, y: 2 * min((y * signed_distance(w, b, X))[y == -1]),
        lambda w, b, X, y: 2 * min(y * signed_distance(w, b, X), key=abs),
        lambda w, b, X, y: max(0, margin_width(w, b, X, y)),
    ],
    "canonical": [
        lambda w, b, X, y: scaled(w, b, 1 / min((X @ w + b)[y == 1])),
        lambda w, b, X, y: scaled(w, b, -1 / max((X @ w + b)[y == -1])),
        lambda w, b, X, y: scaled(w, b, 1 / min(1, *(y * (X @ w + b)))),
    ],
}
