"""Strings and graphs go through the same SVC, multiclass schemes and cross-validation."""

import pickle
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm

from svmcourse import datasets
from svmlib import SVC, Normalized, Precomputed
from svmlib.beyond.fisher import KernelFisher
from svmlib.beyond.random_walk import RandomWalk
from svmlib.beyond.samples import Graph
from svmlib.beyond.spectrum import Spectrum
from svmlib.beyond.subsequence import Subsequence
from svmlib.beyond.weisfeiler_lehman import WeisfeilerLehman
from svmlib.model_selection import cross_validate, grid_search
from svmlib.multiclass import ECOC, OneVsAll, OneVsOne

rng = np.random.default_rng(0)
y = np.arange(30) % 3


def text(kind):
    before, after = ("".join(rng.choice(list("abcxyz"), rng.integers(4))) for _ in range(2))
    return before + ["abcabc", "cbacba", "aabbcc"][kind] + after


def graph(kind, n):
    """A ring, a star or a complete graph."""
    i, j = np.indices((n, n))
    return [np.isin(abs(i - j), [1, n - 1]), (i == 0) != (j == 0), i != j][kind].astype(int)


TEXTS = [text(kind) for kind in y]
GRAPHS = [graph(kind, 6 + i % 2) for i, kind in enumerate(y)]
CASES = {
    "spectrum": (Spectrum(3), TEXTS),
    "array of text": (Normalized(Subsequence(3)), np.array(TEXTS)),
    "sum": (2 * Spectrum(2) + Subsequence(4, 0.8) + 1, TEXTS),
    "product": (Normalized(Spectrum(2) * Subsequence(2)), TEXTS),
    "ragged graphs": (WeisfeilerLehman(2), GRAPHS),
    "nested lists": (WeisfeilerLehman(1), [A.tolist() for A in GRAPHS]),
    "3-D array": (WeisfeilerLehman(1), np.array([graph(kind, 6) for kind in y])),
    "labelled": (Normalized(WeisfeilerLehman(1)), [Graph(A, A.sum(axis=0) % 2) for A in GRAPHS]),
    "graph sum": (Normalized(RandomWalk(0.02)) + WeisfeilerLehman(1), GRAPHS),
}
every_case = pytest.mark.parametrize(("k", "X"), CASES.values(), ids=CASES)


@every_case
def test_svc_agrees_with_libsvm_on_the_gram_matrix(k, X):
    ours = pickle.loads(pickle.dumps(SVC(10, k).fit(X[:21], y[:21] == 0)))
    theirs = svm.SVC(C=10, kernel="precomputed", tol=1e-8).fit(k(X[:21]), y[:21] == 0)
    expected = theirs.decision_function(k(X[21:], X[:21]))
    assert_allclose(ours.decision_function(X[21:]), expected, atol=1e-4)


@every_case
@pytest.mark.parametrize("scheme", [OneVsOne, OneVsAll, ECOC])
def test_multiclass_cross_validation(scheme, k, X):
    scores = cross_validate(scheme(SVC(10, k)), X, y, folds=3)
    assert_array_equal(scores, cross_validate(scheme(SVC(10, Precomputed())), k(X), y, folds=3))
    assert scores.mean() > 0.9


def test_other_classifiers_and_grid_search():
    assert cross_validate(OneVsOne(KernelFisher(WeisfeilerLehman())), GRAPHS, y).mean() == 1
    search = grid_search(OneVsOne(SVC(kernel=Spectrum())), TEXTS, y, {"kernel__length": [1, 3]})
    assert search.best_settings == {"kernel__length": 3}


@pytest.mark.parametrize("load", [datasets.proteins, datasets.sentence_polarity])
def test_real_data_beats_guessing_the_commonest_class(load):
    data = load()
    rows = np.random.default_rng(0).permutation(len(data.y))[:600]
    X, labels = data.X[rows], data.y[rows]
    scores = cross_validate(SVC(kernel=Normalized(Spectrum(4))), X, labels)
    assert scores.mean() > max(Counter(labels).values()) / len(labels) + 0.08
