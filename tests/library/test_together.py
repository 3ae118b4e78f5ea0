"""Fitting many SVCs together gives what fitting each alone gives."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.svm_problems import kkt_violation

from svmlib import (
    ECOC,
    RBF,
    SVC,
    Linear,
    NotSeparableError,
    OneVsAll,
    OneVsOne,
    Polynomial,
    Precomputed,
    grid_search,
)
from svmlib.solver import portions, problem


def clouds(seed, N=6, m=150, spread=0.6):
    """Classes of very unequal sizes, in no order, with some samples repeated."""
    rng = np.random.default_rng(seed)
    y = np.r_[np.repeat(range(N), 5), rng.choice(N, m - 5 * N, p=rng.dirichlet(np.ones(N)))]
    X = 2 * rng.normal(size=(N, 3))[y] + spread * rng.normal(size=(m, 3))
    order = np.r_[rng.permutation(m), rng.integers(m, size=10)]
    return X[order], y[order]


@pytest.mark.parametrize("seed", range(36))
def test_each_classifier_is_optimal_and_is_the_one_fitted_alone(seed, monkeypatch):
    rng, (X, y) = np.random.default_rng(seed), clouds(seed)
    kernel = [RBF(10 ** rng.uniform(-1, 1)), Linear(), Polynomial(2), Precomputed()][seed % 4]
    X = RBF(1)(X) if kernel.precomputed else X + 1e4 * (kernel == Linear())
    svm = SVC(10 ** rng.uniform(-3, 3), kernel, class_weight=rng.choice([None, "balanced"]))
    scheme = [OneVsOne, OneVsAll, ECOC][seed % 3]
    together = scheme(svm).fit(X, y)
    monkeypatch.delattr(SVC, "fit_all")
    alone = scheme(svm).fit(X, y)
    for ours, plain, rows, column in zip(
        together.classifiers_, alone.classifiers_, together.rows_, together.code_.T, strict=True
    ):
        assert ours.objective_ == pytest.approx(plain.objective_, rel=1e-6)
        if svm.class_weight is None:
            part = X[np.ix_(rows, rows)] if kernel.precomputed else X[rows]
            assert kkt_violation(ours, part, column[y[rows]], svm.C) < 1.1e-6
    assert_allclose(together.margins(X), alone.margins(X), atol=2e-3)


def test_a_hard_margin_is_found_or_refused_as_it_is_alone():
    X, y = clouds(1, spread=0.01)
    assert OneVsOne(SVC(math.inf)).fit(X, y).score(X, y) == 1
    with pytest.raises(NotSeparableError):
        OneVsOne(SVC(math.inf, RBF(1))).fit(np.r_[X, X[:1]], np.r_[y, (y[0] + 1) % 6])


@pytest.mark.parametrize("scale", [False, True])
def test_a_search_scores_the_same_however_it_is_cut_up(scale, monkeypatch):
    X, y = clouds(2, N=4, spread=1.2)
    grid = {"C": [10, 0.1, 1], "kernel__sigma": [0.5, 1, 3]}
    tables = []
    for samples, variables in [(10**7, 10**7), (6 * len(X), 200), (0, 1)]:
        monkeypatch.setattr(portions, "SAMPLES", samples)
        monkeypatch.setattr(problem, "VARIABLES", variables)
        tables.append(grid_search(OneVsOne(SVC(kernel=RBF())), X, y, grid, scale=scale).fold_scores)
    assert np.ptp(tables[0]) > 0.1
    assert_allclose(tables[0], tables[2])
    assert_allclose(tables[1], tables[2])
