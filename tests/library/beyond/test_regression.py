import numpy as np
import pytest
from sklearn import svm as libsvm
from support.margin_qp import minimise

from svmcourse import datasets
from svmlib import RBF, Linear
from svmlib.beyond.regression import SVR, QuantileSVR, epsilon_insensitive, pinball

rng = np.random.default_rng(0)
X = rng.uniform(-3, 3, size=(80, 1))
y = np.sin(X[:, 0]) + 0.3 * rng.normal(size=80)
KERNELS = [Linear(), RBF(1.0)]


def test_losses():
    residual = np.array([-2, -0.25, 0, 1])
    assert epsilon_insensitive(residual, 0.5).tolist() == [1.5, 0, 0, 0.5]
    assert pinball(residual, 0.75).tolist() == [0.5, 0.0625, 0, 0.75]


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("C", "epsilon"), [(0.1, 0.0), (1, 0.1), (30, 0.4)])
def test_svr_matches_libsvm(kernel, C, epsilon):
    K, weight = kernel(X), 1 + np.arange(80) % 3
    peer = libsvm.SVR(kernel="precomputed", C=C, epsilon=epsilon, tol=1e-7).fit(K, y, weight)
    svr = SVR(C, epsilon, kernel).fit(X, y, weight)
    assert svr.predict(X) == pytest.approx(peer.predict(K), abs=2e-3)
    assert not svr.beta_[np.abs(y - svr.predict(X)) < epsilon - 1e-5].any()


@pytest.mark.parametrize("kernel", KERNELS)
def test_all_points_inside_the_tube(kernel):
    svr = SVR(epsilon=5, kernel=kernel).fit(X, y)
    assert len(svr.support_) == 0
    assert svr.duality_gap_ == 0
    assert svr.predict(X) == pytest.approx((y.min() + y.max()) / 2)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("tau", [0.001, 0.1, 0.5, 0.83])
def test_quantiles_match_a_qp_and_split_the_points_at_tau(kernel, tau):
    K, box = kernel(X), np.vstack([np.eye(80), -np.eye(80)])
    _, value = minimise(K, -y, np.ones((1, 80)), 0, box, np.repeat([3 * tau, 3 - 3 * tau], 80))
    fit = QuantileSVR(3, tau, kernel).fit(X, y)
    residual = y - fit.predict(X)
    primal = fit.beta_ @ K @ fit.beta_ / 2 + 3 * pinball(residual, tau).sum()
    assert primal == pytest.approx(-value, rel=1e-4)
    assert np.mean(residual < -1e-5) <= tau <= np.mean(residual <= 1e-5)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("model", [SVR, QuantileSVR])
def test_uncentred_data_and_targets(model, kernel):
    near = model(kernel=kernel).fit(X, y).predict(X)
    far = model(kernel=kernel).fit(X + 1e6, y + 1e9).predict(X + 1e6)
    assert far - 1e9 == pytest.approx(near, abs=1e-4)


@pytest.mark.parametrize("model", [SVR, QuantileSVR])
def test_constant_targets(model):
    assert model(kernel=RBF()).fit(X, np.full(80, 7.0)).predict(X) == pytest.approx(7)


def test_a_curve_predicts_concrete_better_than_a_plane():
    data = datasets.concrete()
    Z = (data.X - data.X[::2].mean(axis=0)) / data.X[::2].std(axis=0)
    plane, curve = (
        SVR(100, 1, kernel).fit(Z[::2], data.y[::2]).score(Z[1::2], data.y[1::2])
        for kernel in (Linear(), RBF(2))
    )
    assert curve > 0.8 > plane > 0.4
