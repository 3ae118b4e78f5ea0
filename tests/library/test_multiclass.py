import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import multiclass as reference
from sklearn import svm
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from support.three_classes import KINDS, LABELS, gram_of, points

from svmlib import RBF, Precomputed, codes
from svmlib.multiclass import ECOC, OneVsAll, OneVsOne
from svmlib.svc import SVC

SCHEMES = [OneVsAll, OneVsOne, ECOC]
X, y = points(), LABELS


class PlainSVC(SVC):
    """Not exactly an SVC, so the schemes ask each classifier separately."""

    def fit(self, X, y):
        return super().fit(X, y)

    def decision_function(self, X):
        return super().decision_function(X)


class NearestMean:
    """A classifier with nothing but fit and predict."""

    def fit(self, X, y):
        self.labels = np.unique(y)
        self.means = np.array([X[y == label].mean(axis=0) for label in self.labels])

    def predict(self, X):
        return self.labels[np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)]


def test_one_vs_one_agrees_with_libsvm_on_the_digits_ties_aside():
    X, y = load_digits(return_X_y=True)
    ours = OneVsOne(SVC(C=10, kernel=RBF(25.0))).fit(X[:900], y[:900])
    theirs = svm.SVC(C=10, gamma=1 / (2 * 25**2), tol=1e-6, decision_function_shape="ovo")
    theirs.fit(X[:900], y[:900])
    np.testing.assert_allclose(ours.margins(X), -theirs.decision_function(X), atol=1e-4)
    votes = np.sort(ours.votes(X), axis=1)
    clear = votes[:, -1] > votes[:, -2]
    assert clear.mean() > 0.98
    assert (ours.predict(X) == theirs.predict(X))[clear].all()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(OneVsAll, reference.OneVsRestClassifier), (OneVsOne, reference.OneVsOneClassifier)],
)
def test_scores_agree_with_scikit_learn(ours, theirs):
    X, y = np.random.default_rng(0).normal(size=(100, 3)), np.arange(100) % 5  # many tied votes
    expected = theirs(LogisticRegression()).fit(X, y).decision_function(X)
    np.testing.assert_allclose(ours(LogisticRegression()).fit(X, y).decision_function(X), expected)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_sample_shared_or_not_matches_libsvm(scheme, kind):
    (kernel, X), K = KINDS[kind], gram_of(kind)
    train, test = (K[:30, :30], K[30:, :30]) if kind == "precomputed" else (X[:30], X[30:])
    shared = scheme(SVC(kernel=kernel)).fit(train, y[:30])
    f = shared.margins(test)
    plain = scheme(PlainSVC(kernel=kernel)).fit(train, y[:30])
    np.testing.assert_allclose(f, plain.margins(test), atol=1e-5)
    libsvm = scheme(svm.SVC(kernel="precomputed", tol=1e-8)).fit(K[:30, :30], y[:30])
    np.testing.assert_allclose(f, libsvm.margins(K[30:, :30]), atol=2e-3)
    if kind != "function":
        assert (pickle.loads(pickle.dumps(shared)).predict(test) == shared.predict(test)).all()


def test_shared_prediction_over_several_blocks():
    many = np.random.default_rng(1).normal(size=(10_000, 3))
    model = OneVsOne(SVC(kernel=RBF())).fit(X, y)
    separately = np.column_stack([clf.decision_function(many) for clf in model.classifiers_])
    np.testing.assert_allclose(model.margins(many), separately, atol=1e-10)


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("classifier", [GaussianNB(), NearestMean(), LogisticRegression()])
def test_any_binary_classifier(scheme, classifier):
    model = scheme(classifier).fit(X, y)
    assert model.score(X, y) > 0.75
    assert (model.classes_[model.decision_function(X).argmax(axis=1)] == model.predict(X)).all()
    assert not hasattr(classifier, "classes_") and not hasattr(classifier, "labels")


@pytest.mark.parametrize("scheme", SCHEMES)
def test_two_classes_get_two_columns_and_the_binary_answer(scheme):
    model = scheme(SVC()).fit(X, y == "fig")
    assert model.decision_function(X).shape == (45, 2)
    assert (model.predict(X) == SVC().fit(X, y == "fig").predict(X)).all()


def test_five_classes_need_5_10_and_15_classifiers():
    models = [scheme(SVC()).fit(X, np.arange(45) % 5) for scheme in SCHEMES]
    assert [len(model.classifiers_) for model in models] == [5, 10, 15]
    assert models[-1].minimum_distance_ == 8


@pytest.mark.parametrize("distance", codes.DISTANCES)
def test_ecoc_decodes_your_own_code(distance):
    code = np.array([[1, 1, 0, 1], [0, 1, 1, 0], [1, 0, 1, 0]])
    model = ECOC(SVC(), code, distance).fit(X, y)
    bits = code[np.unique(y, return_inverse=True)[1]]
    f = np.column_stack([SVC().fit(X, column).decision_function(X) for column in bits.T])
    np.testing.assert_allclose(model.decision_function(X), -codes.distances(f, code, distance))


def test_class_weight_names_the_real_classes():
    y, weight = np.arange(45) % 3 - 1, {1: 20.0, 0: 0.1}
    ours = OneVsOne(SVC(kernel=RBF(1.0), class_weight=weight)).fit(X, y)
    theirs = svm.SVC(gamma=0.5, class_weight=weight, tol=1e-8, decision_function_shape="ovo")
    np.testing.assert_allclose(ours.margins(X), -theirs.fit(X, y).decision_function(X), atol=1e-4)


def test_multilabel():
    Y = pd.DataFrame({"right": X[:, 0] > 0, "high": X[:, 1] > 1, "never": False, "always": True})
    model = OneVsAll(SVC(C=1000)).fit(X, Y)
    assert model.classes_.tolist() == list(Y)
    assert model.predict(X).dtype == bool
    assert (model.predict(X) == Y.to_numpy()).all()
    assert model.score(X, Y) == 1
    assert model.fit(X, y).predict(X).shape == (45,)


@pytest.mark.parametrize(
    ("model", "X", "y", "cause"),
    [
        (OneVsOne(SVC), X, y, "such as SVC"),
        (OneVsOne(SVC()), X, np.eye(45), "one entry for each"),
        (OneVsAll(SVC()), X, 2 * np.eye(45), "0s and 1s"),
        (OneVsAll(SVC()), X, np.eye(3), "45 samples, but y has 3"),
        (OneVsOne(SVC(kernel=Precomputed())), X, y, "square"),
        (OneVsOne(SVC()), np.where(np.arange(45)[:, None] == 44, np.nan, X), y, r"X\[44, 0\]"),
        (ECOC(SVC(), distance="taxi"), X, y, "distance must be one of"),
        (OneVsOne(SVC()), np.ones((201, 1)), range(201), "at most 200"),
        (OneVsAll(SVC()), np.ones((1001, 1)), range(1001), "limit is 1000"),
    ],
)
def test_bad_input(model, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X, y)
