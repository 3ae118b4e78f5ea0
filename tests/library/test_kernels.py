import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from svmlib import RBF, Linear, Normalized, Polynomial, Precomputed, Sigmoid
from svmlib.base import as_kernel

rng = np.random.default_rng(0)
A, B = rng.normal(size=(70, 3)), rng.normal(size=(5, 3))


def dot(A, B):
    return A @ B.T


PEERS = [
    (Linear(), pairwise.linear_kernel),
    (Polynomial(1, 0), dot),
    (Polynomial(7, 0.5), lambda A, B: pairwise.polynomial_kernel(A, B, 7, 1, 0.5)),
    (RBF(2), lambda A, B: pairwise.rbf_kernel(A, B, 1 / 8)),
    (Sigmoid(0.3, -1), lambda A, B: pairwise.sigmoid_kernel(A, B, 0.3, -1)),
    (Normalized(Linear()), pairwise.cosine_similarity),
    (Normalized(dot), pairwise.cosine_similarity),
    ((Linear() + 1) * (1 + Linear()), lambda A, B: (dot(A, B) + 1) ** 2),
    (dot + 3 * RBF(1), lambda A, B: dot(A, B) + 3 * pairwise.rbf_kernel(A, B, 0.5)),
]


@pytest.mark.parametrize(("kernel", "peer"), PEERS)
def test_every_route_gives_the_textbook_value(kernel, peer):
    columns = np.array([3, 0])
    assert_allclose(kernel(A, B), peer(A, B))
    assert_allclose(kernel.gram(A, B), peer(A, B))
    assert_allclose(kernel.diagonal(A), peer(A, A).diagonal())
    assert_allclose(kernel.against(B[columns])(A), peer(A, B[columns]))


@pytest.mark.parametrize(
    ("X", "sigma"),
    [
        (A + 1e8, 1),
        (np.r_[A - 1e9, A + 1e9], 1),
        (np.r_[A, [[1e200, 0, 0]]], 1),
        (np.r_[A, A, A + 1e-9], 1e-9),
        (np.r_[A, A], 1e-300),
        (A, 0.05),
        (A, 1e300),
        (A * 1e150, 1e150),
        (A * 1e-170, 1e-170),
    ],
)
def test_rbf_loses_no_digits(X, sigma):
    with np.errstate(over="ignore"):
        exact = np.exp(-(((X[:, None] - X) / sigma) ** 2).sum(axis=2) / 2)
    for K in RBF(sigma)(X), RBF(sigma).gram(X, X):
        assert_allclose(K, exact, rtol=0, atol=1e-12)
        assert K.max() <= 1


def test_kernels_are_values():
    assert RBF(2) + Linear() == RBF(2) + Linear() != RBF(2) * Linear()
    assert len({RBF(1), RBF(1.0), RBF(2)}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        RBF().sigma = 2


def test_normalized_leaves_the_origin_alone():
    assert Normalized(Linear())([[0, 0], [3, 4]]).round(12).tolist() == [[0, 0], [0, 1]]


def test_numbers_combine_with_a_kernel_on_strings():
    same = as_kernel(lambda A, B: A[:, None] == B)
    assert (2 * same + 1)(["a", "bc"], ["bc"]).tolist() == [[1], [3]]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: RBF(0), "sigma must be a positive"),
        (lambda: RBF(np.inf), "sigma must be a positive"),
        (lambda: Polynomial(2.5), "degree must be a whole"),
        (lambda: Polynomial(2, -1), "c must be"),
        (lambda: Sigmoid(np.nan), "a must be"),
        (lambda: -1 * RBF(), "at least 0"),
        (lambda: Precomputed() + RBF(), "Precomputed"),
        (lambda: RBF() * Precomputed(), "Precomputed"),
        (lambda: Normalized(Precomputed()), "Precomputed"),
        (lambda: Normalized(Sigmoid(1, -9))(A), "negative"),
        (lambda: Polynomial(999)(A), "overflow"),
        (lambda: RBF()(A, B[:, :2]), "2 features"),
        (lambda: as_kernel(RBF), "such as RBF"),
        (lambda: as_kernel(dot)([1, 2]), "Reshape"),
        (lambda: as_kernel(lambda A, B: B @ A.T)(A, B), r"shape is \(70, 5\)"),
        (lambda: as_kernel(lambda A, B: dot(A, B) * np.nan)(A), "NaN"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(ValueError, match=message):
        misuse()
