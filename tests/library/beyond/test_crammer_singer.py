import math

import numpy as np
import pytest
from sklearn.svm import LinearSVC
from support.margin_qp import minimise

from svmcourse import datasets
from svmlib import RBF, ConvergenceWarning, Linear, Polynomial, Precomputed, Sigmoid
from svmlib.beyond import crammer_singer
from svmlib.beyond.crammer_singer import CrammerSingerSVC, multiclass_hinge
from svmlib.beyond.training import MAX_SAMPLES
from svmlib.svc import SVC


def blobs(seed, m=30, N=3):
    rng = np.random.default_rng(seed)
    y = np.arange(m) % N
    return 2 * rng.normal(size=(N, 2))[y] + rng.normal(size=(m, 2)), y


def test_hinge_counts_only_the_strongest_rival():
    scores = np.array([[3, 1, 0], [1, 0.5, 0.75], [0, 2, 2]])
    assert multiclass_hinge(scores, np.zeros(3, int)).tolist() == [0, 0.75, 3]


@pytest.mark.parametrize("kernel", [Linear(), RBF(1.5), Polynomial(2)])
@pytest.mark.parametrize(("C", "N"), [(0.001, 3), (1, 4), (100, 5)])
def test_matches_a_qp_solver(kernel, C, N):
    X, y = blobs(N, N=N)
    K, Y, m = kernel(X), np.eye(N)[y], len(y)
    sums = np.vstack([np.kron(np.eye(m), np.ones(N)), np.kron(np.ones(m), np.eye(N))[1:]])
    _, value = minimise(np.kron(K, np.eye(N)), -Y.ravel(), sums, 0, np.eye(m * N), C * Y.ravel())
    svm = CrammerSingerSVC(C, kernel).fit(X, y)
    loss = multiclass_hinge(svm.decision_function(X), y).sum()
    assert np.vdot(svm.beta_, K @ svm.beta_) / 2 + C * loss == pytest.approx(-value, rel=1e-4)
    assert svm.objective_ == pytest.approx(-value, rel=1e-5)
    assert svm.duality_gap_ < 1e-5
    rough = CrammerSingerSVC(C, kernel, tol=0.2).fit(X, y)  # its gap must still hold the optimum
    assert rough.objective_ - 1e-7 <= -value <= rough.objective_ / (1 - rough.duality_gap_) + 1e-7


def test_matches_liblinear_where_the_best_offsets_are_zero():
    points = np.random.default_rng(0).normal([2, 0], 1, size=(25, 2)) @ [1, 1j]
    turned = np.concatenate([points * np.exp(2j * np.pi * c / 3) for c in range(3)])
    X, y = np.c_[turned.real, turned.imag], np.repeat(range(3), 25)
    peer = LinearSVC(multi_class="crammer_singer", fit_intercept=False, tol=1e-8).fit(X, y)
    assert CrammerSingerSVC().fit(X, y).w_ == pytest.approx(peer.coef_, abs=1e-4)


def test_two_classes_give_the_svc_at_twice_the_c():
    X, y = blobs(1, N=2)
    f = CrammerSingerSVC(0.5, RBF(2)).fit(X, y).decision_function(X)
    assert f == pytest.approx(SVC(1, RBF(2)).fit(X, y).decision_function(X), abs=1e-4)


def test_a_shift_or_a_precomputed_kernel_changes_nothing():
    X, y = blobs(2)
    f = CrammerSingerSVC().fit(X, y).decision_function(X)
    far = CrammerSingerSVC().fit(X + 1e6, y)
    assert (X + 1e6) @ far.w_.T + far.b_ == pytest.approx(f, abs=1e-4)
    K = (X + 9) @ (X + 9).T
    given = CrammerSingerSVC(kernel=Precomputed()).fit(K, y)
    assert given.decision_function(K) == pytest.approx(f, abs=1e-4)


@pytest.mark.parametrize("seed", range(24))
def test_converges_on_repeated_points_at_any_c(seed):
    X, y = blobs(seed, m=10 + 3 * seed, N=2 + seed % 4)
    kernel = [Linear(), RBF(1), Polynomial(2)][seed % 3]
    assert CrammerSingerSVC(10.0 ** (seed % 7 - 3), kernel).fit(X.round(), y).duality_gap_ < 1e-4


@pytest.mark.parametrize(
    ("load", "settings", "least"),
    [
        (datasets.penguins, {}, 0.96),
        (datasets.penguins, {"C": 1e8}, 0.96),
        (datasets.digits, {}, 0.91),
        (datasets.digits, {"C": 10, "kernel": RBF(30)}, 0.97),
    ],
)
def test_unscaled_real_data(load, settings, least):
    data = load()
    train, test = np.array_split(np.random.default_rng(0).permutation(len(data.y)), 2)
    svm = CrammerSingerSVC(**settings).fit(data.X[train], data.y[train])
    assert svm.duality_gap_ < 1e-5
    assert svm.score(data.X[test], data.y[test]) > least


@pytest.mark.parametrize(("m", "d", "N"), [(200, 2, 8), (110, 12, 4), (110, 150, 3)])
@pytest.mark.parametrize("C", [0.01, 100])
def test_the_linear_shortcuts_reach_the_same_optimum(m, d, N, C):
    X, y = np.random.default_rng(0).normal(size=(m, d)), np.arange(m) % N
    fast, plain = (CrammerSingerSVC(C, k).fit(X, y) for k in (Linear(), Polynomial(1, 0)))
    assert fast.objective_ == pytest.approx(plain.objective_, rel=1e-5)
    assert fast.w_ == pytest.approx(plain.beta_.T @ X, abs=1e-3)
    assert fast.b_.sum() == pytest.approx(0, abs=1e-6)


def test_an_indefinite_kernel_claims_no_certificate():
    with pytest.warns(ConvergenceWarning, match="not positive semidefinite"):
        svm = CrammerSingerSVC(10, Sigmoid()).fit(*blobs(0))
    assert math.isnan(svm.duality_gap_)


def test_an_unfinished_fit_warns(monkeypatch):
    monkeypatch.setattr(crammer_singer, "ROUNDS", 1)
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        CrammerSingerSVC().fit(*blobs(0))


def test_only_the_linear_kernel_goes_past_the_size_limit():
    X, y = blobs(0, m=MAX_SAMPLES + 1)
    with pytest.raises(ValueError, match="at most"):
        CrammerSingerSVC(kernel=RBF()).fit(X, y)
    assert CrammerSingerSVC(C=0.01).fit(X, y).duality_gap_ < 1e-5
