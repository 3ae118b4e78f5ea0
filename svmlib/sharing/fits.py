"""The SVCs of a multiclass scheme share one Gram matrix, and a head start."""

from typing import Any

import numpy as np

from ..arrays import Indices, Labels, Samples, Vector
from ..estimator import clone
from ..inputs import checks
from ..inputs.subsets import subset
from ..kernels import Linear, as_kernel
from ..solver.gram import Part
from ..solver.lockstep import Task, head_starts
from ..solver.whole import whole_matrix
from ..svc import SVC

MAX_SAMPLES = 5000  # a Gram matrix of 200 MB
SIGNS = np.array([-1, 1])


def pays(svm: Any, m: int, labels: list[Labels]) -> bool:
    """Is it quicker to fit copies of this classifier together, one to each set of labels ±1?"""
    if type(svm) is not SVC or m > MAX_SAMPLES or any(y.min() == y.max() for y in labels):
        return False
    if svm.kernel == Linear():  # its Newton steps need no matrix, and win on larger problems
        return len(labels) >= 10 and sum(map(len, labels)) <= 400 * len(labels)
    # Alone, a fit takes about as long as computing this many kernel values.
    return sum(500_000 + 400 * len(y) for y in labels) > m**2


def fit_together(
    svm: SVC, X: Samples, rows: list[Indices], labels: list[Labels], weight: Vector, index: Indices
) -> list[SVC]:
    """A copy of `svm` fitted to each X[rows[j]] and labels[j]. `index` is each sample's class."""
    kernel, tol = as_kernel(svm.kernel), checks.positive("tol", svm.tol)
    # With each class in one stretch of the matrix, a pair of classes reads little of each row.
    order = np.argsort(index, kind="stable")
    ordered, place = subset(svm, X, order, order), np.argsort(order)
    K = whole_matrix(kernel, ordered - X.mean(axis=0) if kernel == Linear() else ordered)
    tasks = [
        Task(Part(kernel, K, place[seen]), *svm._problem(SIGNS, 1.0 * y, weight[seen]), 0.0 * y)
        for seen, y in zip(rows, labels, strict=True)
    ]
    svms = []
    for seen, (part, p, lo, hi, _), start in zip(rows, tasks, head_starts(tasks, tol), strict=True):
        fresh = clone(svm)
        own = X[np.ix_(seen, seen)] if kernel.precomputed else X[seen]
        fresh._solve(own, p, lo, hi, start=start, K=part)
        fresh.classes_ = SIGNS
        svms.append(fresh)
    return svms
