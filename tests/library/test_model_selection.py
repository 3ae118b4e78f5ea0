import io
import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.three_classes import KINDS, LABELS, gram_of, points
from tqdm import tqdm

from svmlib import RBF, Polynomial, Precomputed
from svmlib.beyond.regression import SVR
from svmlib.metrics import f1
from svmlib.model_selection import cross_validate, grid_search
from svmlib.multiclass import ECOC, OneVsAll, OneVsOne
from svmlib.solver import gram
from svmlib.splits import stratified_folds
from svmlib.svc import SVC

rng = np.random.default_rng(0)
X = rng.normal(size=(120, 3))
y = np.where(X[:, 0] * X[:, 1] + 0.4 * rng.normal(size=120) > 0.3, "yes", "no")
four = np.digitize(X[:, 0] + 0.5 * rng.normal(size=120), [-0.5, 0, 1])
GRID = {"C": [10, 0.3, 100], "kernel__sigma": [0.7, 2.0]}


@pytest.mark.parametrize("scale", [False, True])
def test_grid_search_agrees_with_scikit_learn(scale):
    wide = X * [1, 3, 0.1]
    wide[0] *= 50  # an outlier, which would show if the scaling saw held-out samples
    search = grid_search(SVC(kernel=RBF()), wide, y, GRID, scale=scale)
    pipeline = make_pipeline(StandardScaler() if scale else None, svm.SVC(tol=1e-8))
    grid = {"svc__C": GRID["C"], "svc__gamma": [0.5 / s**2 for s in GRID["kernel__sigma"]]}
    expected = GridSearchCV(pipeline, grid, cv=stratified_folds(y)).fit(wide, y)
    np.testing.assert_allclose(search.scores, expected.cv_results_["mean_test_score"].reshape(3, 2))
    assert search.fold_scores.shape == (3, 2, 5)
    assert search.best_score == pytest.approx(expected.best_score_)
    assert search.best_settings["C"] == expected.best_params_["svc__C"]
    f = search.best_model.decision_function(X)
    np.testing.assert_allclose(f, expected.decision_function(X), atol=1e-3)


@pytest.mark.parametrize(
    ("model", "y", "grid"),
    [
        (SVC(kernel=RBF()), y, GRID | {"class_weight": [None, "balanced"]}),
        (SVC(), y, {"kernel": [RBF(0.3), RBF(0.2) * Polynomial()], "C": [math.inf, 1]}),
        (SVC(kernel=RBF(0.5)), y, {"C": [1e-3, 1, 1e3, 1e5, 1e7, math.inf]}),
        (OneVsOne(SVC(kernel=RBF(), class_weight="balanced")), four, GRID),
        (OneVsAll(SVC(kernel=RBF())), four, GRID),
        (ECOC(SVC(kernel=RBF())), four, {"C": [1, 10], "distance": ["hamming", "cosine"]}),
    ],
)
@pytest.mark.parametrize("scale", [False, True])
def test_fitting_together_changes_no_score(model, y, grid, scale, monkeypatch):
    search = partial(grid_search, model, X, y, grid, 3, scale=scale)
    together = search()
    monkeypatch.delattr(SVC, "fit_all")
    assert (together.fold_scores == search().fold_scores).all()


def test_one_gram_matrix_for_each_kernel():
    calls = []

    def kernel(A, B):
        calls.append(len(A) * len(B))
        return RBF()(A, B)

    grid_search(OneVsOne(SVC(kernel=kernel)), X, four, {"C": [1, 2, 4]})
    assert calls.count(len(X) ** 2) == 2  # for all 90 fits, and for the refit
    assert len(calls) == 2 + 15  # the rest are the predictions


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("limit", [0, 3000])
def test_every_kind_of_sample(kind, limit, monkeypatch):
    monkeypatch.setattr(gram, "WHOLE", limit)
    kernel, X = KINDS[kind]
    libsvm = OneVsOne(svm.SVC(kernel="precomputed", tol=1e-8))
    expected = cross_val_score(libsvm, gram_of(kind), LABELS, cv=stratified_folds(LABELS))
    assert (cross_validate(OneVsOne(SVC(kernel=kernel)), X, LABELS) == expected).all()


@pytest.mark.parametrize(
    ("model", "peer"), [(Ridge(), Ridge()), (SVR(kernel=RBF()), svm.SVR(gamma=0.5, tol=1e-8))]
)
def test_regressors_get_plain_folds_and_r_squared(model, peer):
    target = np.round(10 * X[:, 0])  # whole numbers, but not classes
    expected = cross_val_score(peer, X, target, cv=stratified_folds([0] * 120, 4, seed=3))
    np.testing.assert_allclose(cross_validate(model, X, target, 4, seed=3), expected, atol=1e-5)


@pytest.mark.parametrize("model", [SVC(kernel=RBF()), svm.SVC(gamma=0.5)])
def test_own_metric_and_own_folds(model):
    folds = [(range(60), range(60, 120))]
    expected = cross_val_score(svm.SVC(gamma=0.5), X, y, cv=folds, scoring="f1_macro")
    scores = cross_validate(model, X, y, folds, metric=partial(f1, average="macro"))
    np.testing.assert_allclose(scores, expected)
    assert not hasattr(model, "classes_")


def test_multilabel():
    assert cross_validate(OneVsAll(SVC(C=100)), X, X[:, :2] > 0).mean() > 0.9


def test_a_pipeline_is_searched_without_being_changed():
    pipeline = make_pipeline(StandardScaler(), SVC(kernel=RBF()))
    search = grid_search(pipeline, X, y, {f"svc__{name}": GRID[name] for name in GRID})
    assert (search.scores == grid_search(SVC(kernel=RBF()), X, y, GRID, scale=True).scores).all()
    assert pipeline[-1].C == 1 and not hasattr(pipeline[-1], "classes_")


def test_the_best_model_remembers_the_columns():
    table = pd.DataFrame(points(), columns=list("abc"), index=range(45, 0, -1))
    y = pd.Series(LABELS, index=table.index)
    search = grid_search(OneVsOne(SVC(kernel=RBF())), table, y, GRID, scale=True)
    assert list(search.best_settings) == list(GRID)
    with pytest.raises(ValueError, match="same order"):
        search.best_model.predict(table[list("cba")])


@pytest.mark.parametrize("model", [SVC(), SVC(kernel=RBF())])
def test_the_progress_bar_counts_fits(model):
    bar = io.StringIO()
    grid_search(model, X, y, {"C": np.array([1, 2])}, progress=partial(tqdm, file=bar))
    assert "10/10" in bar.getvalue()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"grid": {}}, "grid must be a dict"),
        ({"grid": {"C": 1}}, "list of values"),
        ({"grid": {"C": []}}, "list of values"),
        ({"grid": {"C": [1, -1]}}, "C must be a positive"),
        ({"grid": {"gamma": [1]}}, "no setting 'gamma'"),
        ({"y": ["odd one", *y[1:]]}, "'odd one' has only one sample"),
        ({"y": four}, "OneVsOne"),
        ({"y": y[1:]}, "120 samples, but y has 119"),
        ({"X": np.vstack([X[1:], [0, np.nan, 0]])}, r"X\[119, 1\]"),
        ({"folds": [(range(60), range(50, 120))]}, "both parts"),
        ({"folds": 2.5}, "whole number"),
        ({"metric": "f1"}, "must be a function"),
        ({"metric": f1}, "one number"),
        ({"model": SVC}, "such as SVC"),
        ({"model": SVC(kernel=Precomputed()), "X": RBF()(X), "scale": True}, "cannot be scaled"),
    ],
)
def test_bad_input(changes, cause):
    arguments = {"model": SVC(kernel=RBF()), "X": X, "y": y, "grid": {"C": [1]}}
    with pytest.raises(ValueError, match=cause):
        grid_search(**arguments | changes)
