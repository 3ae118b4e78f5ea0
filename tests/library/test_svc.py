import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets
from sklearn.svm import SVC as LIBSVM
from support.svm_problems import blobs, kkt_violation

from svmlib import NotFittedError
from svmlib.kernels import RBF, Linear, Polynomial, Precomputed
from svmlib.svc import SVC

KERNELS = [Linear(), RBF(0.3), RBF(2), Polynomial(3), 2 * RBF(1) + Linear()]


def libsvm(K, y, C):
    """LIBSVM's model, and its dual objective."""
    model = LIBSVM(C=C, kernel="precomputed", tol=1e-6, max_iter=200_000).fit(K, y)
    beta, S = model.dual_coef_[0], model.support_
    return model, np.abs(beta).sum() - beta @ K[np.ix_(S, S)] @ beta / 2


@pytest.mark.filterwarnings("ignore:Solver terminated early")
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("m", [7, 150, 700])
def test_kkt_holds_and_the_objective_is_at_least_libsvms(kernel, C, m):
    X, y = blobs(m, d=3, seed=m)
    svm, K = SVC(C, kernel).fit(X, y), kernel(X)
    beta = svm.alpha_ * y
    assert kkt_violation(svm, X, y, C) < 1.1e-6
    assert svm.objective_ == pytest.approx(svm.alpha_.sum() - beta @ K @ beta / 2)
    assert svm.objective_ >= libsvm(K, y, C)[1] * (1 - 1e-9)
    assert_allclose(svm.decision_function(X), K @ beta + svm.b_, atol=1e-8)


def test_duality_gap_is_primal_minus_dual():
    X, y = blobs(900, d=210, apart=0.3)  # with few features, even a loose fit ends at the optimum
    svm = SVC(1, tol=0.9).fit(X, y)
    P = svm.w_ @ svm.w_ / 2 + np.maximum(1 - y * svm.decision_function(X), 0).sum()
    assert svm.duality_gap_ == pytest.approx((P - svm.objective_) / P)
    assert svm.duality_gap_ > 1e-4 > 1e-8 > SVC(1).fit(X, y).duality_gap_


def real_data(name):
    if name == "cancer":
        X, y = datasets.load_breast_cancer(return_X_y=True)
        return (X - X.mean(axis=0)) / X.std(axis=0), y
    X, y = datasets.load_digits(return_X_y=True)
    return X[np.isin(y, name)] / 16, y[np.isin(y, name)]


@pytest.mark.parametrize("name", ["cancer", (3, 8), (1, 7), (4, 9)])
@pytest.mark.parametrize("kernel", [Linear(), RBF(3), Polynomial(2)])
def test_agrees_with_libsvm_on_real_data(name, kernel):
    X, y = real_data(name)
    train = np.arange(len(y)) % 5 > 0
    svm, (peer, Q) = SVC(1, kernel).fit(X[train], y[train]), libsvm(kernel(X[train]), y[train], 1)
    assert svm.objective_ == pytest.approx(Q, rel=1e-6)
    assert_allclose(
        svm.decision_function(X), peer.decision_function(kernel(X, X[train])), atol=5e-3
    )
    assert (svm.predict(X) == peer.predict(kernel(X, X[train]))).all()


@pytest.mark.parametrize("C", [1, 1000])
def test_unscaled_real_data(C):
    X, y = datasets.load_breast_cancer(return_X_y=True)
    assert kkt_violation(SVC(C).fit(X, y), X, 2 * y - 1, C) < 1.1e-6


@pytest.mark.parametrize("kernel", [Linear(), RBF(1)])
@pytest.mark.parametrize("shift", [10, -1e8])
def test_shifting_the_data_shifts_f(kernel, shift):
    X, y = blobs()
    X = (X + shift) - shift  # so that the shift is exact
    f = SVC(3, kernel).fit(X, y).decision_function(X)
    assert_allclose(SVC(3, kernel).fit(X + shift, y).decision_function(X + shift), f, atol=1e-5)


@pytest.mark.parametrize("s", [1e-150, 1e-3, 1e4, 1e150])
def test_scaling_the_data_is_undone_by_C_or_sigma(s):
    X, y = blobs()
    for plain, scaled in (SVC(3), SVC(3 / s**2)), (SVC(3, RBF(1)), SVC(3, RBF(s))):
        f = plain.fit(X, y).decision_function(X)
        assert_allclose(scaled.fit(X * s, y).decision_function(X * s), f, atol=1e-5)


@pytest.mark.parametrize("kernel", KERNELS)
def test_permuting_the_samples_permutes_alpha(kernel):
    (X, y), order = blobs(), np.random.default_rng(1).permutation(60)
    alpha = SVC(3, kernel).fit(X, y).alpha_
    assert_allclose(SVC(3, kernel).fit(X[order], y[order]).alpha_, alpha[order], atol=1e-4)


@pytest.mark.parametrize("names", [(0, 1), ("ham", "spam"), (False, True), (-7.5, 2)])
def test_any_two_labels(names):
    X, y = blobs()
    labels = np.where(y > 0, names[1], names[0])[::-1]
    svm = SVC().fit(X[::-1], labels)
    assert svm.classes_.tolist() == list(names)
    assert_allclose(svm.w_, SVC().fit(X, y).w_, atol=1e-6)
    assert svm.score(X[::-1], labels) == SVC().fit(X, y).score(X, y)


def test_a_whole_weight_repeats_the_sample():
    (X, y), times = blobs(), np.arange(60) % 3
    weighted = SVC(1, RBF(1)).fit(X, y, times)
    repeated = SVC(1, RBF(1)).fit(X.repeat(times, axis=0), y.repeat(times))
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-5)


@pytest.mark.parametrize("class_weight", ["balanced", {1: 5}, {-1: 0.2, 1: 3}])
def test_class_weights_agree_with_libsvm(class_weight):
    X, y = blobs(120)
    keep = (y < 0) | (np.arange(120) < 30)
    ours = SVC(class_weight=class_weight).fit(X[keep], y[keep])
    peer = LIBSVM(kernel="linear", class_weight=class_weight, tol=1e-8).fit(X[keep], y[keep])
    assert_allclose([*ours.w_, ours.b_], [*peer.coef_[0], *peer.intercept_], atol=1e-4)


@pytest.mark.parametrize("m", [50, 600])
def test_precomputed_and_plain_function_give_the_same_model(m):
    (X, y), (new, _), k = blobs(m), blobs(9, seed=1), RBF(1)
    f = SVC(1, k).fit(X, y).decision_function(new)
    assert_allclose(SVC(1, Precomputed()).fit(k(X), y).decision_function(k(new, X)), f, atol=1e-5)
    plain = SVC(1, lambda A, B: k(A, B)).fit(X, y)
    assert_allclose(plain.decision_function(new), f, atol=1e-5)
    assert plain.duality_gap_ < 1e-6


def test_plain_function_on_strings():
    def shared_letters(A, B):
        return [[len(set(a) & set(b)) for b in B] for a in A]

    svm = SVC(math.inf, shared_letters).fit(["aab", "ab", "xy", "xyy"], [0, 0, 1, 1])
    assert_allclose(svm.decision_function(["ba", "yx", "q"]), [-1, 1, 0], atol=1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
def test_model_pickles_and_owns_its_data(kernel):
    X, y = blobs()
    original, svm = X.copy(), SVC(1, kernel).fit(X, y)
    f = svm.decision_function(X)
    assert (original == X).all() and svm.n_features_in_ == 2
    X[:] = 0
    assert_allclose(pickle.loads(pickle.dumps(svm)).decision_function(original), f)


X4, Y4 = [[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("settings", "data", "message"),
    [
        ({}, ([[0], [1], [math.nan], [3]], Y4), "NaN"),
        ({}, ([0, 1, 2, 3], Y4), "Reshape"),
        ({}, (X4, [0, 1]), "each of the 4 samples"),
        ({}, (X4, [1, 1, 1, 1]), "one class"),
        ({}, (X4, [0, 1, 2, 2]), "OneVsOne"),
        ({}, (X4, Y4, [1, 1, 0, 0]), "class 1 has weight 0"),
        ({}, (X4, Y4, [1, -1, 1, 1]), "negative"),
        ({}, (np.multiply(X4, 1e-170), Y4), "too small"),
        ({"C": 0}, (X4, Y4), "C must be a positive"),
        ({"C": math.nan}, (X4, Y4), "C must be a positive"),
        ({"tol": -1}, (X4, Y4), "tol must be"),
        ({"kernel": "rbf"}, (X4, Y4), r"RBF\(sigma"),
        ({"class_weight": {"a": 2}}, (X4, Y4), "class_weight names"),
        ({"class_weight": {0: -1}}, (X4, Y4), "class_weight must be"),
        ({"class_weight": "even"}, (X4, Y4), "balanced"),
        ({"kernel": Precomputed()}, (X4, Y4), "square"),
        ({"kernel": Precomputed()}, (np.tri(4), Y4), "symmetric"),
        ({"kernel": lambda A, B: A @ B.T + A}, (X4, Y4), "symmetric"),
        ({"kernel": lambda a, b: np.sum(a * b)}, (X4, Y4), "returns their Gram matrix"),
    ],
)
def test_bad_input_is_named(settings, data, message):
    with pytest.raises(ValueError, match=message):
        SVC(**settings).fit(*data)


def test_misuse_of_a_model_is_named():
    with pytest.raises(NotFittedError, match="fit"):
        SVC().predict(X4)
    with pytest.raises(ValueError, match="2 features"):
        SVC().fit(X4, Y4).predict([[1, 2]])
    with pytest.raises(AttributeError, match="Only the linear kernel"):
        _ = SVC(kernel=RBF()).fit(X4, Y4).w_
