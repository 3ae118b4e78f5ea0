from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

from svmlib import RBF, Linear, Normalized, Polynomial, Precomputed, Sigmoid
from svmlib.features import (
    cover_count,
    cover_fraction,
    mercer_check,
    polynomial_dimension,
    quadratic_map,
)


def test_quadratic_map_order():
    root = np.sqrt(2)
    assert quadratic_map([[2, 3]])[0] == pytest.approx([1, 4, 6 * root, 9, 2 * root, 3 * root])


@pytest.mark.parametrize("d", [1, 2, 3, 10])
def test_quadratic_map_gives_the_polynomial_kernel(d):
    X = np.random.default_rng(d).normal(size=(7, d))
    phi = quadratic_map(X)
    assert phi.shape == (7, polynomial_dimension(d, 2))
    np.testing.assert_allclose(phi @ phi.T, (1 + X @ X.T) ** 2, atol=1e-12)


@pytest.mark.parametrize(("d", "degree"), [(1, 1), (2, 5), (6, 3)])
def test_dimension_counts_monomials(d, degree):
    monomials = PolynomialFeatures(degree).fit_transform(np.ones((1, d)))
    assert polynomial_dimension(d, degree) == monomials.size


@pytest.mark.parametrize(("m", "d"), [(1, 1), (4, 1), (3, 5), (5, 2), (6, 3)])
def test_cover_count_against_trying_every_labelling(m, d):
    X = np.random.default_rng(m).normal(size=(m, d))
    found = sum(
        linprog(np.zeros(d), -np.c_[list(y)] * X, -np.ones(m), bounds=(None, None)).success
        for y in product([-1, 1], repeat=m)
    )
    assert cover_count(m, d) == found


@pytest.mark.parametrize("d", np.array([1, 40, 600]))
def test_half_of_all_labellings_are_separable_at_twice_the_dimension(d):
    assert cover_fraction(2 * d, d) == 0.5


@pytest.mark.parametrize("scale", [1e-6, 1, 1e3])
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(5), RBF(), Normalized(Linear() + 1)])
def test_rounding_does_not_fail_a_true_kernel(kernel, scale):
    X = scale * np.random.default_rng(0).normal(5, size=(100, 2))
    assert mercer_check(kernel, np.r_[X, X])


def test_sigmoid_counterexample():
    check = mercer_check(Sigmoid(), [[1], [2]])
    assert not check
    assert check.smallest_eigenvalue == pytest.approx(-0.091, abs=5e-4)


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_a_slightly_negative_eigenvalue_fails_at_any_scale(scale):
    assert not mercer_check(Precomputed(), scale * np.diag([1, -1e-10]))


def test_an_asymmetric_function_fails():
    check = mercer_check(lambda A, B: A @ B.T + A - B.T + 1, [[1], [2]])
    assert check.smallest_eigenvalue > 0
    assert not check.symmetric
    assert not check


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (quadratic_map, ([1, 2],), "Reshape"),
        (quadratic_map, (np.ones((1, 100_000)),), "limit"),
        (polynomial_dimension, (2, 1.5), "degree"),
        (cover_count, (0, 2), "m must"),
        (mercer_check, (Precomputed(), np.ones((2, 3))), "shape|square"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
