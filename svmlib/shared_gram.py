"""For speed only: cross-validate many SVCs without repeating what they have in common.

Models that differ only in C use one Gram matrix, and each starts from the solution for the C
before it. They solve the same problems as `SVC.fit`, to the same tolerance.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from . import checks, dual
from .arrays import Indices, Labels, Matrix
from .decomposition import class_count, is_multilabel
from .estimator import all_settings, clone, takes_gram
from .gram import Gram
from .kernels import Linear, Precomputed, Sigmoid, as_kernel
from .metrics import accuracy
from .multiclass import ECOC, OneVsAll, OneVsOne
from .scaling import Scaled, Standardizer
from .splits import Split
from .subsets import innermost
from .svc import SVC

MAX_SAMPLES = 3000  # a Gram matrix of 72 MB


def unscaled(model: Any) -> Any:
    return model.model if type(model) is Scaled else model


def applies(models: list[Any], X: Any, y: Any) -> bool:
    """Are all the models SVCs with a kernel worth sharing, and does a Gram matrix fit?"""
    if len(X) > MAX_SAMPLES or not all(map(suitable, models)) or is_multilabel(y):
        return False
    # A lone binary SVC on vectors is quicker by itself: it computes only the rows that it needs.
    lone = type(unscaled(models[0])) is SVC and len(families(models)) == len(models)
    return not (lone and X.ndim == 2)


def suitable(model: Any) -> bool:
    svm = unscaled(model)
    if type(svm) in (OneVsAll, OneVsOne, ECOC):
        svm = svm.classifier
    if type(svm) is not SVC or (type(model) is Scaled and takes_gram(model)):
        return False
    if any(isinstance(setting, Sigmoid) for setting in all_settings(svm).values()):
        return False  # its problem may have several local optima, so the start would matter
    return not isinstance(svm.kernel, Linear) and not isinstance(svm.class_weight, dict)


def scores(
    models: list[Any], X: Any, y: Any, splits: list[Split], metric: Any
) -> Iterator[tuple[int, int, float]]:
    """(the model's position, the fold's position, its held-out score), in any order."""
    y = checks.labels(y)
    for family in families(models):
        members = [unscaled(models[i]) for i in family]
        blocks = gram_blocks(models[family[0]], X, splits)
        for k, (train, test) in enumerate(splits):
            predictions = predict_along_C(members, *next(blocks), y[train])
            for i, predicted in zip(family, predictions, strict=True):
                yield i, k, (metric or accuracy)(y[test], predicted)


def families(models: list[Any]) -> list[list[int]]:
    """The positions of the models that differ only in C, each family in order of rising C."""
    C = [checks.positive("C", innermost(model).C, infinite=True) for model in models]
    found: dict[Any, list[int]] = {}
    for i in np.argsort(C, kind="stable").tolist():
        found.setdefault(all_but_C(models[i]), []).append(i)
    return list(found.values())


def all_but_C(model: Any) -> tuple[Any, ...]:
    """A key that is equal only for models whose other settings are the very same objects."""
    svm, found = innermost(model), all_settings(model)
    parents = {name.rpartition("__")[0] for name in found}
    key = [(name, type(v) if name in parents else id(v)) for name, v in found.items()]
    own_C = next((f"{name}__C" for name, v in found.items() if v is svm), "C")
    return tuple(item for item in key if item[0] != own_C)


def gram_blocks(model: Any, X: Any, splits: list[Split]) -> Iterator[tuple[Matrix, Matrix]]:
    """For each fold, k(train, train) and k(test, train)."""
    kernel = as_kernel(innermost(model).kernel)
    if type(model) is Scaled:  # each fold has a scaling, and so a Gram matrix, of its own
        for train, test in splits:
            Z = Standardizer().fit(X[train]).transform(X)
            yield kernel(Z[train]), kernel(Z[test], Z[train])
    else:
        K = kernel(X)
        for train, test in splits:
            yield part(K, train, train), part(K, test, train)


def part(K: Matrix, rows: Indices, columns: Indices) -> Matrix:
    return K.take(rows, axis=0).take(columns, axis=1)


def predict_along_C(models: list[Any], K: Matrix, K_test: Matrix, y: Labels) -> list[Labels]:
    """Each model's predictions for the test samples."""
    svms = [innermost(model) for model in models]
    kernel = svms[0].kernel
    if type(models[0]) is SVC:
        classes, signs = checks.two_classes(y, len(K))
        f = margins_along_C(svms, Ready(kernel, K), K_test, signs)
        return list(classes[(f >= 0).astype(int)])
    classes, index = checks.classes(y, len(K))
    scheme = clone(models[0])
    scheme.code_ = scheme.make_code(class_count(classes))
    f = np.empty((len(models), len(K_test), scheme.code_.shape[1]))
    whole = Ready(kernel, K) if scheme.code_.all() else None
    for j, column in enumerate(scheme.code_.T):
        rows = np.flatnonzero(column[index])
        gram = whole or Ready(kernel, part(K, rows, rows))
        signs = column[index[rows]].astype(float)
        f[:, :, j] = margins_along_C(svms, gram, K_test if whole else K_test[:, rows], signs)
    return [classes[scheme.combine(margins).argmax(axis=1)] for margins in f]


def margins_along_C(svms: list[SVC], K: Gram, K_test: Matrix, y: Labels) -> Matrix:
    """f on the test samples, with a row for each SVC. Here y is ±1."""
    tol, start, bound = checks.positive("tol", svms[0].tol), np.zeros(len(y)), 0
    f = np.empty((len(svms), len(K_test)))
    for i, svm in enumerate(svms):
        if i > 0 and bound == 0:  # C held no multiplier back, so a larger C changes nothing
            f[i:] = f[i - 1]
            break
        if bound > np.count_nonzero(start) / 2:  # most will follow their bound as it rises
            start = start * min(svm.C / svms[i - 1].C, 10)
        C = svm._bounds(np.array([-1, 1]), y, np.ones(len(y)))
        found = dual.solve(K, y, np.minimum(y * C, 0), np.maximum(y * C, 0), tol=tol, start=start)
        f[i], start = K_test @ found.beta + found.b, found.beta
        bound = int(np.sum(abs(start) >= 0.999 * C))
    return f


class Ready(Gram):
    """A Gram matrix that is already computed. The solver still learns which kernel made it."""

    def __init__(self, kernel: Any, K: Matrix) -> None:
        super().__init__(Precomputed(), K)
        self.kernel = as_kernel(kernel)
