import itertools

import numpy as np


def count_confusions(actual, predicted, N):
    return [[np.sum((actual == i) & (predicted == j)) for j in range(N)] for i in range(N)]


def precision_and_recall(counts):
    classes = range(len(counts))
    precision = [counts[c, c] / sum(counts[:, c]) for c in classes]
    return precision, [counts[c, c] / sum(counts[c]) for c in classes]


def macro_f1(counts):
    scores = [2 * row[c] / (sum(row) + sum(counts[:, c])) for c, row in enumerate(counts)]
    return sum(scores) / len(scores)


def worst_confusion(counts):
    # Of a tie, this takes the last.
    return max((counts[cell], cell) for cell in itertools.permutations(range(len(counts)), 2))[1]


def only_classes_that_occur(actual, predicted, N):
    return np.array(count_confusions(actual, predicted, N)) * np.isin(range(N), actual)


def f1_scores(counts):
    return 2 * np.diag(counts) / (counts.sum(axis=0) + counts.sum(axis=1))


def largest(table):
    return np.unravel_index(table.argmax(), table.shape)


def worst_in_the_worst_row(counts):
    mistakes = counts - np.diag(np.diag(counts))
    row = mistakes.sum(axis=1).argmax()
    return row, mistakes[row].argmax()


WRONG = {
    "count_confusions": [
        only_classes_that_occur,
        lambda actual, predicted, N: np.histogram2d(actual, predicted, bins=N)[0],
        lambda actual, predicted, N: np.minimum(count_confusions(actual, predicted, N), 2),
    ],
    "precision_and_recall": [
        lambda counts: tuple(counts.max(axis=k) / counts.sum(axis=k) for k in (0, 1)),
        lambda counts: tuple(np.round(precision_and_recall(counts), 2)),
    ],
    "macro_f1": [
        lambda counts: np.average(f1_scores(counts), weights=counts.sum(axis=1)),
        lambda counts: np.sqrt(np.prod(precision_and_recall(counts), axis=0)).mean(),
        lambda counts: np.mean(2 * counts.max(axis=1) / (counts.sum(axis=0) + counts.sum(axis=1))),
    ],
    "worst_confusion": [
        worst_in_the_worst_row,
        lambda counts: largest(np.triu(counts, 1)),
        lambda counts: largest(counts - np.diag(counts)),
        lambda counts: worst_confusion(counts / counts.sum(axis=1, keepdims=True)),
        lambda counts: largest(counts * (counts < counts.max(axis=1, keepdims=True))),
    ],
}
