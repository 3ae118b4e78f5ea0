"""The estimators keep scikit-learn's conventions. Add each new estimator to ESTIMATORS."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks
from support.three_classes import LABELS, points

from svmlib import RBF, NotFittedError, Precomputed
from svmlib.base.settings import takes_gram
from svmlib.beyond.crammer_singer import CrammerSingerSVC
from svmlib.beyond.fisher import KernelFisher
from svmlib.beyond.gaussian_process import GaussianProcess
from svmlib.beyond.kmeans import KernelKMeans
from svmlib.beyond.one_class import OneClassSVM
from svmlib.beyond.pca import KernelPCA
from svmlib.beyond.perceptron import KernelPerceptron
from svmlib.beyond.regression import SVR, QuantileSVR
from svmlib.beyond.transductive import TransductiveSVC
from svmlib.multiclass import ECOC, OneVsAll, OneVsOne, Scheme
from svmlib.primal import PrimalSVC
from svmlib.scaling import Scaled, Standardizer
from svmlib.svc import SVC

# One check compares weighted with repeated samples to seven digits, hence the small `tol`.
ESTIMATORS = [
    SVC(tol=1e-10),
    SVC(kernel=RBF(2.0), tol=1e-10),
    SVC(kernel=Precomputed()),
    PrimalSVC(),
    OneVsAll(SVC(kernel=RBF(2.0), tol=1e-10)),
    OneVsOne(SVC(kernel=RBF(2.0), tol=1e-10)),
    OneVsOne(SVC(kernel=Precomputed())),
    ECOC(SVC(tol=1e-10)),
    Standardizer(),
    Scaled(SVC()),
    Scaled(SVR(kernel=RBF(2.0))),
    SVR(tol=1e-10),
    QuantileSVR(kernel=RBF(2.0), tol=1e-10),
    OneClassSVM(kernel=RBF(2.0), tol=1e-10),
    CrammerSingerSVC(kernel=RBF(2.0)),
    KernelPerceptron(),
    KernelPCA(),
    KernelKMeans(),
    KernelFisher(),
    GaussianProcess(),
    TransductiveSVC(kernel=RBF(2.0)),
]
CANNOT_HOLD = {
    "check_estimators_unfitted": "It wants scikit-learn's own NotFittedError class.",
}
TWO_COLUMNS = "It wants one score for two classes, but the schemes always give a column per class."
CANNOT_HOLD_FOR_SCHEMES = {
    "check_classifiers_classes": TWO_COLUMNS,
    "check_classifiers_train": TWO_COLUMNS,
}
NO_GRAM = "It passes an X that is no Gram matrix, and that is refused first."
CANNOT_HOLD_FOR_PRECOMPUTED = {
    "check_classifiers_one_label_sample_weights": NO_GRAM,
    "check_classifier_not_supporting_multiclass": NO_GRAM,
}
CANNOT_HOLD_FOR_SCALED = {
    "check_sample_weight_equivalence_on_dense_data": "Weights go to the model, not the scaling.",
}
X, y = points(), LABELS


def name(estimator):
    return type(estimator).__name__


@pytest.mark.filterwarnings("ignore:.*does not inherit from", "ignore:Skipping check")
@pytest.mark.filterwarnings("ignore::svmlib.ConvergenceWarning")  # many checks fit pure noise
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=name)
def test_check_estimator(estimator):
    excused = CANNOT_HOLD | (CANNOT_HOLD_FOR_SCHEMES if isinstance(estimator, Scheme) else {})
    excused |= CANNOT_HOLD_FOR_PRECOMPUTED if takes_gram(estimator) else {}
    excused |= CANNOT_HOLD_FOR_SCALED if isinstance(estimator, Scaled) else {}
    results = estimator_checks.check_estimator(estimator, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert {check: error for check, error in failed.items() if check not in excused} == {}
    assert sum(r["status"] == "passed" for r in results) > 30


@pytest.mark.parametrize("scheme", [OneVsAll, OneVsOne, ECOC])
@pytest.mark.parametrize("check", CANNOT_HOLD_FOR_SCHEMES)
def test_the_excused_checks_hold_but_for_the_second_column(scheme, check):
    class OneScore(scheme):
        def decision_function(self, X):
            f = super().decision_function(X)
            return f[:, 1] - f[:, 0] if f.shape[1] == 2 else f

        def predict(self, X):
            f = super().decision_function(X)
            return self.classes_[f.argmax(axis=1)]

    getattr(estimator_checks, check)(scheme.__name__, OneScore(SVC(kernel=RBF(2.0))))


def main_method(estimator):
    return estimator.predict if hasattr(estimator, "predict") else estimator.transform


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=name)
def test_use_before_fit(estimator):
    with pytest.raises(NotFittedError, match="not fitted yet"):
        main_method(clone(estimator))(X)


@pytest.mark.parametrize("estimator", [e for e in ESTIMATORS if not takes_gram(e)], ids=name)
def test_data_frames_are_read_like_arrays_but_never_in_another_order(estimator):
    table, target = pd.DataFrame(X, columns=list("abc")), (y == "fig").astype(int)
    method = main_method(pickle.loads(pickle.dumps(clone(estimator).fit(table, pd.Series(target)))))
    expected = main_method(clone(estimator).fit(X.tolist(), target.tolist()))(X.tolist())
    np.testing.assert_allclose(method(table), expected, atol=1e-5)
    np.testing.assert_allclose(method(X), expected, atol=1e-5)
    with pytest.raises(ValueError, match="same order"):
        method(table[list("bac")])
    with pytest.raises(ValueError, match=r"lacks \['c'\]"):
        method(table.rename(columns={"c": "d"}))


def test_a_new_fit_forgets_the_old_columns():
    model = SVC().fit(pd.DataFrame(X, columns=list("abc")), y == "fig").fit(X[:, :2], y == "fig")
    assert model.n_features_in_ == 2
    assert len(model.predict(pd.DataFrame(X[:, :2], columns=list("uv")))) == len(X)


def test_pipeline_in_cross_val_score():
    ours = make_pipeline(Standardizer(), SVC(kernel=RBF(1.0)))
    theirs = make_pipeline(StandardScaler(), svm.SVC(gamma=0.5, tol=1e-8))
    target = np.sort(y == "fig")  # sorted, so that unstratified folds would differ
    assert (cross_val_score(ours, X, target) == cross_val_score(theirs, X, target)).all()


def test_parallel_grid_search_over_sigma():
    model, sigmas = SVC(kernel=RBF()), np.array([0.3, 1, 3])
    ours = GridSearchCV(model, {"C": [1, 10], "kernel__sigma": sigmas}, n_jobs=2)
    theirs = GridSearchCV(svm.SVC(), {"C": [1, 10], "gamma": 0.5 / sigmas**2})
    a, b = (search.fit(X, y == "fig").cv_results_["mean_test_score"] for search in (ours, theirs))
    np.testing.assert_allclose(a, b)
    assert model.kernel == RBF()


def test_settings_reach_through_a_scheme_and_print_readably():
    model = OneVsOne(SVC(kernel=RBF())).fit(X, y)
    changed = clone(model).set_params(classifier__kernel__sigma=3.0)
    assert repr(changed).startswith("OneVsOne(classifier=SVC(C=1.0, kernel=RBF(sigma=3.0)")
    assert model.classifier.kernel.sigma == 1 and not hasattr(changed, "classes_")
