"""Perceptron, PCA, k-means, Gaussian process and Fisher against scikit-learn, on new points too."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import cluster, decomposition, gaussian_process, linear_model
from sklearn.datasets import make_blobs, make_circles
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import adjusted_rand_score
from sklearn.utils.estimator_checks import check_estimator

from svmlib import RBF, ConvergenceWarning, Linear, NotFittedError, Polynomial, Precomputed
from svmlib.base.settings import clone
from svmlib.beyond.fisher import KernelFisher
from svmlib.beyond.gaussian_process import GaussianProcess
from svmlib.beyond.kmeans import KernelKMeans, one_hot, squared_distances
from svmlib.beyond.pca import KernelPCA, centre_gram
from svmlib.beyond.perceptron import KernelPerceptron
from svmlib.beyond.spectrum import Spectrum
from svmlib.beyond.training import MAX_SAMPLES

METHODS = [KernelPerceptron, KernelPCA, KernelKMeans, GaussianProcess, KernelFisher]
X, y = make_circles((120, 80), noise=0.08, factor=0.3, random_state=0)
NEW, NEW_Y = make_circles(100, noise=0.08, factor=0.3, random_state=1)
QUADRATIC = Polynomial(2, 1.0)


def phi(X):
    """The explicit features of QUADRATIC."""
    a, b = X.T
    return np.c_[np.ones(len(X)), a**2, b**2, 2**0.5 * np.c_[a * b, a, b]]


def output(model, X):
    names = ("decision_function", "transform", "predict")
    return next(getattr(model, name) for name in names if hasattr(model, name))(X)


@pytest.mark.parametrize(("kernel", "features"), [(QUADRATIC, phi), (Linear(), np.asarray)])
def test_perceptron_is_the_linear_one_on_explicit_features(kernel, features):
    ours = KernelPerceptron(kernel, epochs=20, shuffle=False).fit(X, y)
    theirs = linear_model.Perceptron(shuffle=False, max_iter=20, tol=None).fit(features(X), y)
    assert_allclose(ours.decision_function(NEW), theirs.decision_function(features(NEW)))
    assert ours.converged_ == (kernel == QUADRATIC)
    assert ours.alpha_.sum() == sum(ours.mistakes_)


@pytest.mark.parametrize("method", [KernelPerceptron, KernelFisher])
def test_rings_need_a_kernel(method):
    assert method(Linear()).fit(X, y).score(NEW, NEW_Y) < 0.75
    assert method(RBF(0.5)).fit(X, y).score(NEW, NEW_Y) > 0.97


def test_centring_and_distances_on_explicit_features():
    F, K = phi(X), QUADRATIC(X)
    assert_allclose(centre_gram(K), (F - F.mean(axis=0)) @ (F - F.mean(axis=0)).T, atol=1e-12)
    expected = [((F - F[y == c].mean(axis=0)) ** 2).sum(axis=1) for c in (0, 1)]
    assert_allclose(squared_distances(K, one_hot(y, 2)), expected)


@pytest.mark.parametrize(("m", "n"), [(30, 3), (200, 1), (200, 4), (200, 25)])
@pytest.mark.parametrize("sigma", [0.05, 0.5])
def test_pca_matches_scikit_learn(m, n, sigma):
    ours = KernelPCA(n, RBF(sigma))
    theirs = decomposition.KernelPCA(n, kernel="rbf", gamma=0.5 / sigma**2, eigen_solver="dense")
    assert_allclose(ours.fit_transform(X[:m]), theirs.fit_transform(X[:m]), atol=1e-8)
    assert_allclose(ours.transform(NEW), theirs.transform(NEW), atol=1e-8)
    assert_allclose(ours.eigenvalues_, theirs.eigenvalues_)


def test_linear_pca_has_no_more_components_than_features():
    Z = KernelPCA(4).fit(X).transform(NEW)
    assert_allclose(np.abs(Z[:, :2]), np.abs(decomposition.PCA().fit(X).transform(NEW)))
    assert not Z[:, 2:].any()


def test_kmeans_is_a_fixed_point_of_lloyd_on_explicit_features():
    ours, F = KernelKMeans(4, QUADRATIC).fit(X), phi(X)
    means = np.array([F[ours.labels_ == c].mean(axis=0) for c in range(4)])
    theirs = cluster.KMeans(4, init=means, tol=0).fit(F)
    assert_array_equal(ours.labels_, theirs.labels_)
    assert_array_equal(ours.predict(NEW), theirs.predict(phi(NEW)))
    assert ours.inertia_ == pytest.approx(theirs.inertia_)
    assert ours.inertia_ < 1.02 * cluster.KMeans(4, n_init=10, random_state=0).fit(F).inertia_


@pytest.mark.parametrize("seed", range(5))
def test_kmeans_finds_rings_and_many_blobs(seed):
    assert adjusted_rand_score(y, KernelKMeans(2, RBF(0.4), seed=seed).fit_predict(X)) == 1
    assert adjusted_rand_score(y, KernelKMeans(2, seed=seed).fit_predict(X)) < 0.2
    blobs, which = make_blobs(200, centers=10 * np.eye(8), n_features=8, random_state=0)
    assert adjusted_rand_score(which, KernelKMeans(8, seed=seed).fit_predict(blobs)) == 1


def test_kmeans_with_duplicates_and_with_too_few_steps():
    model = KernelKMeans(3, RBF()).fit([[0.1], [0.1], [0.1], [0.7], [0.7]])
    assert model.inertia_ == pytest.approx(0) and set(model.labels_) == {0, 1, 2}
    with pytest.warns(ConvergenceWarning, match="max_iter=1 "):
        KernelKMeans(6, max_iter=1).fit(X)


@pytest.mark.parametrize("noise", [1e-3, 0.1, 2])
def test_gaussian_process_matches_scikit_learn(noise):
    t = np.sin(3 * X[:, 0]) + X[:, 1]
    ours = GaussianProcess(4 * RBF(0.7), noise).fit(X, t)
    prior = 4 * gaussian_process.kernels.RBF(0.7)
    theirs = gaussian_process.GaussianProcessRegressor(prior, alpha=noise**2, optimizer=None)
    theirs.fit(X, t)
    new = np.r_[NEW, X, np.linspace([-2, -2], [9, 9], 800)]
    assert_allclose(ours.predict(new, True), theirs.predict(new, True), atol=1e-7)
    assert_allclose(ours.predict(new), theirs.predict(new), atol=1e-7)
    assert ours.log_likelihood_ == pytest.approx(theirs.log_marginal_likelihood_value_)


def test_gaussian_process_without_noise():
    model = GaussianProcess(noise=0).fit([[0], [1]], [3, 5])
    assert_allclose(model.predict([[0], [1]], return_std=True), [[3, 5], [0, 0]], atol=1e-7)
    with pytest.raises(ValueError, match="Raise the noise"):
        model.fit([[0], [0]], [3, 5])
    with pytest.raises(ValueError, match="Precomputed"):
        GaussianProcess(Precomputed()).fit(np.eye(2), [3, 5]).predict(np.eye(2), return_std=True)


def test_fisher_is_discriminant_analysis_on_explicit_features():
    ours = KernelFisher(QUADRATIC, ridge=1e-8).fit(X, y)
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(phi(X), y)
    assert_allclose(ours.decision_function(NEW), theirs.decision_function(phi(NEW)), atol=1e-3)


def test_fisher_ridge_is_a_fraction_of_the_total_variance():
    F = phi(X)
    S = sum(np.mean(y == c) * np.cov(F[y == c].T, bias=True) for c in (0, 1))
    difference = F[y == 1].mean(axis=0) - F[y == 0].mean(axis=0)
    w = np.linalg.solve(S + 0.3 * F.var(axis=0).sum() * np.eye(6), difference)
    assert_allclose(KernelFisher(QUADRATIC, ridge=0.3).fit(X, y).alpha_ @ F, w, atol=1e-12)


@pytest.mark.parametrize("method", [KernelPCA, KernelKMeans, KernelFisher])
def test_linear_kernel_far_from_the_origin(method):
    far = output(method().fit(X + 1e8, y), NEW + 1e8)
    assert_allclose(far, output(method().fit(X, y), NEW), atol=1e-5)


@pytest.mark.parametrize("model", [KernelKMeans(5), KernelFisher(ridge=0.1)])
def test_the_linear_shortcut_gives_what_the_gram_matrix_gives(model):
    plain = clone(model, kernel=Polynomial(1, 0)).fit(X + 3, y)
    assert_allclose(output(model.fit(X + 3, y), NEW + 3), output(plain, NEW + 3))
    learnt = "inertia_" if hasattr(model, "inertia_") else "alpha_"
    assert_allclose(getattr(model, learnt), getattr(plain, learnt))
    with pytest.raises(ValueError, match="overflow"):
        model.fit(1e200 * X, y)


@pytest.mark.parametrize("method", METHODS)
def test_strings_give_what_their_gram_matrix_gives(method):
    texts, labels, k = ["abab", "baba", "abba", "cdcd", "ccdd", ""], [0, 0, 0, 1, 1, 1], Spectrum(2)
    K, new = k(texts), ["aabb", "dcdc", "z"]
    expected = output(method(kernel=Precomputed()).fit(K, labels), k(new, texts))
    assert_allclose(output(method(kernel=k).fit(texts, labels), new), expected)
    assert_array_equal(K, k(texts))


@pytest.mark.parametrize("method", METHODS)
def test_refusals(method):
    m = MAX_SAMPLES + 1
    model = method(kernel=lambda A, B: pytest.fail("The kernel was evaluated."))
    with pytest.raises(ValueError, match=f"{method.__name__}.*at most 8,000"):
        model.fit(np.zeros((m, 1)), np.arange(m) % 2)
    with pytest.raises(NotFittedError):
        output(model, X)
    with pytest.raises(ValueError, match="square"):
        method(kernel=Precomputed()).fit(X, y)
    for name in method().get_params(deep=False).keys() - {"shuffle"}:
        with pytest.raises(ValueError, match=name):
            method(**{name: -1}).fit(X, y)


@pytest.mark.filterwarnings("ignore:.*does not inherit from")
@pytest.mark.parametrize("method", METHODS)
def test_scikit_learn_contract(method):
    expected = {"check_estimators_unfitted": "It wants scikit-learn's own NotFittedError."}
    check_estimator(method(kernel=RBF(2.0)), expected_failed_checks=expected, on_skip=None)
