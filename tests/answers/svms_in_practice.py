import statistics

import numpy as np


def standardise(X_train, X_test):
    rules = [(statistics.fmean(column), statistics.pstdev(column)) for column in X_train.T]

    def scaled(row):
        return [(x - mean) / spread for x, (mean, spread) in zip(row, rules, strict=True)]

    return [scaled(row) for row in X_train], [scaled(row) for row in X_test]


def honest_score(validation, test):
    return max(zip(validation, test, strict=True))[1]


def shifted(X, down, right):
    moved = np.zeros_like(X)
    for row, column in np.ndindex(8, 8):
        if 0 <= row + down < 8 and 0 <= column + right < 8:
            moved[:, 8 * (row + down) + column + right] = X[:, 8 * row + column]
    return moved


def repeats_the_edge(X, down, right):
    rows, columns = (np.clip(np.arange(8) - move, 0, 7) for move in (down, right))
    return X[:, (8 * rows[:, None] + columns).ravel()]


WRONG = {
    "standardise": [
        lambda A, B: (standardise(A, B)[0], B),
        lambda A, B: (standardise(A, B)[0], (B - B.mean(axis=0)) / A.std(axis=0)),
        lambda A, B: tuple((part - A.mean(axis=0)) / np.ptp(A, axis=0) * 2 for part in (A, B)),
    ],
    "honest_score": [
        lambda validation, test: test[np.argmax(validation + test)],
        lambda validation, test: test[np.argmax(validation - test)],
        lambda validation, test: min(validation.max(), test[validation.argmax()]),
        lambda validation, test: validation[test.argmax()],
    ],
    "shifted": [
        repeats_the_edge,
        lambda X, down, right: shifted(X, down, 0 if down else right),
        lambda X, down, right: shifted(X, down, abs(right) if down else right),
        lambda X, down, right: np.roll(shifted(X, down, 0), right, axis=1),
    ],
}

HARMLESS = {
    "shifted": {
        "numpy reads any negative size as −1": [
            "framed = np.pad(X.reshape(-2, 8, 8), ((0, 0), (1, 1), (1, 1)))",
            "return framed[:, 1 - down:9 - down, 1 - right:9 - right].reshape(-2, 64)",
        ],
        "the window never reaches a second blank line": [
            "framed = np.pad(X.reshape(-1, 8, 8), ((0, 0), (1, 2), (1, 1)))",
            "framed = np.pad(X.reshape(-1, 8, 8), ((0, 0), (1, 1), (1, 2)))",
        ],
    },
}

FIXED = {"shifted": {("X", 1)}}
