"""Cross-validate many SVCs without repeating what they have in common.

Models that differ only in C use one Gram matrix, and each starts from the solution for the C
before it. They solve the same problems as `SVC.fit`, to the same tolerance.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Indices, Labels, Matrix
from ..decomposition import class_count, is_multilabel
from ..estimator import all_settings, clone, takes_gram
from ..inputs import checks
from ..inputs.subsets import innermost
from ..kernels import Linear, Sigmoid, as_kernel
from ..metrics import accuracy
from ..multiclass import ECOC, OneVsAll, OneVsOne
from ..scaling import Scaled, Standardizer
from ..solver.gram import Part
from ..solver.whole import whole_matrix
from ..splits import Split
from ..svc import SVC
from .paths import Path, follow

MAX_SAMPLES = 3000  # a Gram matrix of 72 MB
ENTRIES = 5_000_000  # smaller matrices are stacked up to this size, and worked on together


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
    y, m, folds = checks.labels(y), len(X), list(range(len(splits)))
    # A family has one Gram matrix, unless each fold has a scaling, and so a matrix, of its own.
    users = [
        (family, sharing)
        for family in families(models)
        for sharing in ([[k] for k in folds] if type(models[family[0]]) is Scaled else [folds])
    ]
    size = max(ENTRIES // m**2, 1)
    for batch in (users[start : start + size] for start in range(0, len(users), size)):
        stack = np.vstack([gram(models[family[0]], X, splits[ks[0]][0]) for family, ks in batch])
        jobs = [
            (family, k, Fold([unscaled(models[i]) for i in family], stack, m * g, y, *splits[k]))
            for g, (family, sharing) in enumerate(batch)
            for k in sharing
        ]
        follow([path for *_, fold in jobs for path in fold.paths])
        for family, k, fold in jobs:
            for i, predicted in zip(family, fold.predictions(), strict=True):
                yield i, k, (metric or accuracy)(y[splits[k][1]], predicted)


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


def gram(model: Any, X: Any, train: Indices) -> Matrix:
    """The Gram matrix of all samples, after any scaling that the model learns from `train`."""
    X = Standardizer().fit(X[train]).transform(X) if type(model) is Scaled else X
    return whole_matrix(as_kernel(innermost(model).kernel), X)


class Fold:
    """A family of models on one fold: a path along C for each of its binary problems."""

    def __init__(
        self, models: list[Any], K: Matrix, top: int, y: Labels, train: Indices, test: Indices
    ) -> None:
        svms = [innermost(model) for model in models]
        self.scheme = None if type(models[0]) is SVC else clone(models[0])
        if self.scheme is None:
            self.classes, signs = checks.two_classes(y[train], len(train))
            columns = signs[None]
        else:
            self.classes, index = checks.classes(y[train], len(train))
            self.scheme.code_ = self.scheme.make_code(class_count(self.classes))
            columns = self.scheme.code_[index].T.astype(float)
        kernel = as_kernel(svms[0].kernel)
        self.paths = [
            Path(svms, Part(kernel, K, train[signs != 0], top), signs[signs != 0], test)
            for signs in columns
        ]

    def predictions(self) -> Iterator[Labels]:
        for f in np.stack([path.margins for path in self.paths], axis=-1):
            choice = self.scheme.combine(f).argmax(axis=1) if self.scheme else f[:, 0] >= 0
            yield self.classes[choice.astype(int)]
