import numpy as np
import pytest
from sklearn import svm as libsvm

from svmlib import RBF, Linear, Polynomial
from svmlib.beyond.one_class import OneClassSVM

X = np.random.default_rng(0).normal([5, 3], 1, size=(90, 2))


@pytest.mark.parametrize("kernel", [Linear(), RBF(1.5)])
@pytest.mark.parametrize("nu", [0.05, 0.25, 0.87])
def test_matches_libsvm(kernel, nu):
    peer = libsvm.OneClassSVM(kernel="precomputed", nu=nu, tol=1e-7).fit(kernel(X))
    f = OneClassSVM(nu, kernel).fit(X).decision_function(X)
    assert f == pytest.approx(peer.decision_function(kernel(X)), abs=1e-3)


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.05), RBF(1), RBF(30), Polynomial(2)])
@pytest.mark.parametrize("nu", [1e-12, 0.01, 0.1, 0.5, 0.99, 1])
def test_nu_bounds_outliers_and_support_vectors(kernel, nu):
    svm = OneClassSVM(nu, kernel).fit(X)
    assert np.mean(svm.predict(X) < 0) <= nu <= len(svm.support_) / len(X)
    assert all(svm.predict(x[None]) == 1 for x in X[svm.alpha_ < 1])  # rounded differently


def test_at_nu_one_the_most_typical_point_is_on_the_boundary():
    svm = OneClassSVM(1, RBF()).fit(X)
    assert svm.score_samples(X) == pytest.approx(RBF()(X).sum(axis=1))
    assert np.flatnonzero(svm.predict(X) > 0).tolist() == [svm.score_samples(X).argmax()]


def test_a_linear_kernel_is_not_centred():
    svm = OneClassSVM(0.01, Linear()).fit([[2, 1], [2, -1], [4, 0]])
    assert [*svm.w_, svm.b_] == pytest.approx([2, 0, -4], abs=1e-5)
    assert svm.predict([[1.9, 0], [2, 1], [9, 0]]).tolist() == [-1, 1, 1]


def test_an_rbf_kernel_ignores_a_shift():
    near, far = (OneClassSVM(0.2, RBF()).fit_predict(X + shift) for shift in (0, 1e7))
    assert near.tolist() == far.tolist()


@pytest.mark.parametrize("copies", [1, 10])
def test_identical_points_are_normal(copies):
    svm = OneClassSVM(0.5, RBF()).fit(np.ones((copies, 2)))
    assert svm.predict([[1, 1], [1, 2]]).tolist() == [1, -1]


@pytest.mark.parametrize("nu", [1e-9, 0.3])
def test_a_lone_support_vector_is_on_the_boundary(nu):
    assert OneClassSVM(nu).fit_predict([[1], [2], [3]]).tolist() == [1, 1, 1]
