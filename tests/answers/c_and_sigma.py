import itertools
import math
import statistics

import numpy as np

from svmlib import RBF, SVC


def cv_error(model, X, y, folds):
    total = 0
    for train, test in folds:
        # Another order and a looser tolerance: no case may hinge on the solver's path.
        svm = SVC(model.C, model.kernel, tol=1e-4).fit(X[train[::-1]], y[train[::-1]])
        total += np.count_nonzero(y[test] * svm.decision_function(X[test]) <= 0) / len(test)
    return total / len(folds)


def leave_one_out_bound(alpha):
    return 1 - sum(a < 1e-6 for a in alpha) / len(alpha)


def typical_distance(X):
    distances = (math.dist(u, v) for u, v in itertools.product(X, X))
    return statistics.median(filter(None, distances))


def own_folds(model, X, y, folds):
    fold = np.arange(len(y)) % len(folds)
    parts = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(len(folds))]
    return cv_error(model, X, y, parts)


def distances(X, order=2):
    return sorted(np.linalg.norm(u - v, order) for u, v in itertools.combinations(X, 2))


WRONG = {
    "cv_error": [
        own_folds,
        lambda model, *data: cv_error(SVC(10, model.kernel), *data),
        lambda model, *data: cv_error(SVC(model.C, RBF(1)), *data),
    ],
    "leave_one_out_bound": [
        lambda alpha: np.mean(alpha > 0.05),
        lambda alpha: np.mean(alpha == alpha.max()),
        lambda alpha: min(1, np.sum(alpha > 0) / (len(alpha) - 1)),
    ],
    "typical_distance": [
        lambda X: np.median(distances(X, order=1)),
        lambda X: np.median(np.unique(distances(X))),
        lambda X: statistics.median_high(distances(X)),
        lambda X: np.median(np.linalg.norm(np.diff(X, axis=0), axis=1)),
    ],
}

HARMLESS = {"leave_one_out_bound": {"α is never negative": ["return float(np.mean(alpha != 0))"]}}
