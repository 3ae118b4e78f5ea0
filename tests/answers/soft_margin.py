import numpy as np


def count_cases(w, b, X, y):
    counts = [0, 0, 0]
    for x, label in zip(X, y, strict=True):
        yf = label * (np.dot(w, x) + b)
        counts[0 if yf >= 1 else 1 if yf >= 0 else 2] += 1
    return counts


def objective(w, b, X, y, C):
    shortfalls = 1 - y * (X.dot(w) + b)
    return 0.5 * np.linalg.norm(w) ** 2 + sum(C * xi for xi in shortfalls if xi > 0)


def minibatch_gradient(w, b, X, y, C, m):
    pull = np.where(1 - y * (X @ w + b) > 0, y, 0)
    return w - C * m * (pull[:, None] * X).mean(axis=0), -C * m * pull.mean()


def tally(yf):
    return sum(yf >= 1), sum((yf >= 0) & (yf < 1)), sum(yf < 0)


def by_prediction(w, b, X, y):
    """A tie is predicted as +1, but its slack is 1 in either class."""
    clear, wrong = sum(y * (X @ w + b) >= 1), sum((X @ w + b >= 0) != (y > 0))
    return clear, len(y) - clear - wrong, wrong


def pulled(w, X, pull):
    return w - pull @ X, -pull.sum()


WRONG = {
    "count_cases": [
        lambda w, b, X, y: tally(y * (X @ w)),
        lambda w, b, X, y: tally(y * (X @ w) + b),
        lambda w, b, X, y: tally(y * (X @ w + b) / np.linalg.norm(w)),
        by_prediction,
    ],
    "objective": [
        lambda w, b, X, y, C: w @ w / 2 + C * sum(y * (X @ w + b) < 1),
        lambda w, b, X, y, C: w @ w / 2 + C * sum(np.maximum(0, 1 - y * (X @ w + b)) ** 2),
        lambda w, b, X, y, C: w @ w / 2 + C * max(0, sum(1 - y * (X @ w + b))),
    ],
    "minibatch_gradient": [
        lambda w, b, X, y, C, m: pulled(w, X, C * m / len(X) * y * (y * (X @ w) < 1)),
        lambda w, b, X, y, C, m: pulled(w, X, C * m / len(X) * y * (y * (X @ w) + b < 1)),
        lambda w, b, X, y, C, m: pulled(w, X, C * (m // len(X)) * y * (y * (X @ w + b) < 1)),
        lambda w, b, X, y, C, m: pulled(w, X, C * m / len(w) * y * (y * (X @ w + b) < 1)),
    ],
}

HARMLESS = {
    "count_cases": {
        "No slack is negative.": [
            "return (np.sum(xi <= 0), np.sum((xi > 0) & (xi <= 1)), np.sum(xi > 1))",
            "return (np.sum(xi == 0), np.sum((xi != 0) & (xi <= 1)), np.sum(xi > 1))",
        ],
    },
    "minibatch_gradient": {
        "Dividing by a label is multiplying by it.": [
            "return (w - weight / y[violates] @ X[violates], -weight * y[violates].sum())"
        ],
    },
}
