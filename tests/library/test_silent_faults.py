"""Uses that could give a wrong answer without a word, and the limits on time and memory."""

import tracemalloc
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import pairwise_distances
from sklearn.pipeline import make_pipeline
from support.svm_problems import blobs

import svmlib
from svmcourse import datasets
from svmlib import (
    ECOC,
    RBF,
    SVC,
    SVR,
    CrammerSingerSVC,
    KernelFisher,
    KernelKMeans,
    KernelPCA,
    Linear,
    Normalized,
    OneClassSVM,
    OneVsAll,
    OneVsOne,
    Polynomial,
    Precomputed,
    PrimalSVC,
    Scaled,
    Spectrum,
    Standardizer,
    Subsequence,
    TransductiveSVC,
    UndefinedMetricWarning,
    cross_validate,
    grid_search,
)

rng = np.random.default_rng(0)
X, y = rng.normal(size=(60, 2)), 1 + np.arange(60) % 3
WEIGHT = rng.uniform(0.2, 3, 60)
WRAPPERS = {
    "Scaled": Scaled,
    "Pipeline": lambda svm: make_pipeline(Standardizer(), svm),
    "both": lambda svm: Scaled(make_pipeline(make_pipeline(Standardizer(), svm))),
}


@pytest.mark.parametrize("scheme", [OneVsOne, OneVsAll, ECOC])
@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
def test_weights_reach_each_classifier_through_any_wrapper(scheme, wrap):
    model = scheme(wrap(SVC(class_weight={1: 9}))).fit(X, y, sample_weight=WEIGHT)
    weight = WEIGHT * np.where(y == 1, 9, 1)
    for f, rows, column in zip(model.margins(X).T, model.rows_, model.code_.T, strict=True):
        Z = Standardizer().fit(X[rows]).transform(X)
        alone = SVC().fit(Z[rows], column[y[rows] - 1], weight[rows])
        assert_allclose(f, alone.decision_function(Z), atol=1e-4)
    assert np.mean(model.predict(X) == 1) > 0.9


def test_under_scaled_a_weight_of_zero_still_removes_a_sample():
    far = Scaled(OneVsOne(SVC())).fit([*X, [1e6, 0]], [*y, 1], [*WEIGHT, 0])
    plain = Scaled(OneVsOne(SVC())).fit(X, y, WEIGHT)
    assert_allclose(far.decision_function(X), plain.decision_function(X), atol=1e-4)


class Doubled:
    def gram(self, A, B):
        return 2 * super().gram(A, B) + 1


@pytest.mark.parametrize("base", [RBF, Linear, Polynomial, Spectrum])
@pytest.mark.parametrize("m", [30, 450])
def test_a_subclass_with_its_own_gram_is_the_kernel_that_it_says(base, m):
    kernel, labels = type("Mine", (Doubled, base), {})(), np.arange(m) % 3
    samples = rng.normal(size=(m, 2)) + labels[:, None]
    if base is Spectrum:
        samples = ["".join(rng.choice(list("abc" + "abc"[c]), 12)) for c in labels]
    K = 2 * base()(samples) + 1
    assert_allclose(kernel(samples), K)
    assert_allclose(Normalized(kernel)(samples).diagonal(), 1)
    for make in (lambda k: OneVsOne(SVC(0.1, k)), lambda k: CrammerSingerSVC(0.1, k)):
        f = make(kernel).fit(samples, labels).decision_function(samples)
        assert_allclose(f, make(Precomputed()).fit(K, labels).decision_function(K), atol=1e-3)


def test_a_search_tells_subclasses_apart_that_compare_equal():
    class Power(RBF):
        def __init__(self, power):
            super().__init__()
            object.__setattr__(self, "power", power)

        def gram(self, A, B):
            return super().gram(A, B) ** self.power

    assert Power(1) == Power(25)
    mine, same = ([Power(1), Power(25)], [RBF(1), RBF(0.2)])
    scores = [grid_search(SVC(), X, X[:, 0] > 0, {"kernel": k}).scores for k in (mine, same)]
    assert_allclose(*scores)
    assert np.ptp(scores[0]) > 0.05


def test_a_subclass_of_svc_has_its_own_methods_called():
    @dataclass(eq=False)
    class Contrary(SVC):
        def fit(self, X, y):
            return super().fit(X, -y)

    class Loud(SVC):
        def decision_function(self, X):
            return 2 * super().decision_function(X)

    f = OneVsOne(SVC()).fit(X, y).margins(X)
    assert_allclose(OneVsOne(Contrary()).fit(X, y).margins(X), -f, atol=1e-5)
    assert_allclose(OneVsOne(Loud()).fit(X, y).margins(X), 2 * f, atol=1e-5)


def test_an_undefined_score_never_picks_a_winner():
    t, grid = X[:12].sum(axis=1), {"C": [1e-3, 10]}
    with pytest.warns(UndefinedMetricWarning), pytest.raises(ValueError, match="undefined"):
        grid_search(SVR(), X[:12], t, grid, folds=12)
    with pytest.warns(UndefinedMetricWarning):
        assert np.isnan(cross_validate(SVR(), X[:12], t, folds=12)).all()

    def closeness(actual, predicted):
        return -np.mean((actual - predicted) ** 2)

    def only_if_it_varies(actual, predicted):
        return -1.0 if np.ptp(predicted) > 0.1 else np.nan

    for folds, metric in (12, closeness), (3, only_if_it_varies):
        assert grid_search(SVR(), X[:12], t, grid, folds, metric=metric).best_settings == {"C": 10}


def test_by_default_far_points_are_novel():
    angles = np.linspace(0, 6, 20)
    assert (OneClassSVM().fit(X).predict(9 * np.c_[np.cos(angles), np.sin(angles)]) == -1).all()


def test_fisher_does_not_mind_the_units():
    birds = datasets.penguins()
    adelie = birds.y == "Adelie"
    lda = LinearDiscriminantAnalysis().fit(birds.X, adelie)
    assert (
        np.mean(KernelFisher().fit(birds.X, adelie).predict(birds.X) == lda.predict(birds.X)) > 0.99
    )


def test_unlabelled_columns_must_be_the_labelled_ones():
    table = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(ValueError, match="unlabelled must have the same columns"):
        TransductiveSVC().fit(table[:9], y[:9] > 1, table[["b", "a"]])


@pytest.mark.parametrize("model", [SVC(), OneVsOne(SVC()), KernelPCA()], ids=repr)
@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_distances_are_no_gram_matrix(model, metric):
    with pytest.raises(ValueError, match="look like distances"):
        svmlib.base.with_settings(model, {"kernel": Precomputed()}).fit(
            pairwise_distances(X, metric=metric), y > 1
        )
    with pytest.raises(ValueError, match="look like distances"):
        SVC(kernel=pairwise_distances).fit(X, y > 1)


@pytest.mark.parametrize("model", [SVC(), PrimalSVC(), Scaled(OneVsOne(SVC())), SVR()], ids=repr)
def test_hidden_numbers_are_refused(model):
    labels, hidden = 1.0 * (y > 1), np.ma.masked_greater(X, 1)
    for misuse in (
        lambda: model.fit(hidden, labels),
        lambda: model.fit(X, np.ma.masked_array(labels, y == 3)),
        lambda: cross_validate(model, hidden, labels),
        lambda: model.fit(np.ma.masked_array(X), labels).predict(hidden),
    ):
        with pytest.raises(ValueError, match="masked entries"):
            misuse()


def test_one_vs_one_predicts_in_bounded_memory():
    centres = 10.0 * np.arange(40)[:, None]
    model = OneVsOne(SVC()).fit(np.r_[centres - 1, centres + 1], np.tile(range(40), 2))
    new = np.tile(centres, (1000, 1))  # all 780 margins of each would take 250 MB
    tracemalloc.start()
    predicted = model.predict(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6 and (predicted == np.tile(range(40), 1000)).all()


@pytest.mark.parametrize("kernel", [Subsequence(4), Normalized(Subsequence(4) + 1)], ids=repr)
def test_neither_a_fit_nor_a_prediction_gets_round_the_limit_on_strings(kernel):
    texts, labels = ["ab" * 60, "ba" * 60] * 1000, [0, 1] * 1000
    for model in (SVC(kernel=kernel), OneVsOne(SVC(kernel=kernel)), KernelKMeans(kernel=kernel)):
        with pytest.raises(ValueError, match="fewer or shorter strings"):
            model.fit(texts, labels)
    with pytest.raises(ValueError, match="fewer or shorter strings"):
        SVC(kernel=kernel).fit(texts[:2], labels[:2]).predict(texts * 200)


@pytest.mark.parametrize(
    "call",
    [
        lambda: SVC(1e16, RBF(30)).fit(*blobs()),
        lambda: cross_validate(Scaled(OneVsOne(SVC(1e16, RBF(30)))), *blobs()),
        lambda: OneVsAll(PrimalSVC(max_steps=1)).fit(X, y),
        lambda: KernelKMeans(6, max_iter=1).fit(X),
        lambda: SVC().fit(X, y[:, None] > 1),
        lambda: svmlib.precision([1, 2], [1, 1], "macro"),
    ],
)
def test_a_warning_points_at_the_callers_line(call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    assert {(w.filename, w.lineno) for w in caught} == {(__file__, call.__code__.co_firstlineno)}
