from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from svmlib import codes


def assert_sound(code, N):
    assert set(code.ravel()) == {-1, 1}
    assert len(np.unique(code, axis=0)) == len(code) == N
    assert (abs(code.sum(axis=0)) < N).all()
    assert np.unique(code * code[0], axis=1).shape == code.shape  # no split comes twice


@pytest.mark.parametrize("N", [2, 3, 5, 8, 12])
def test_exhaustive_code(N):
    code = codes.exhaustive_code(N)
    assert_sound(code, N)
    assert code.shape[1] == 2 ** (N - 1) - 1
    assert codes.minimum_distance(code) == 2 ** (N - 2)


@pytest.mark.parametrize(("N", "bits"), [(2, 1), (3, 2), (4, 7), (5, 3), (10, 15), (64, 6)])
def test_random_codes_are_sound_even_at_the_extreme_lengths(N, bits):
    for seed in range(3):
        code = codes.random_code(N, bits, seed)
        assert_sound(code, N)
        assert code.shape[1] == bits
        assert codes.minimum_distance(code) == min((a != b).sum() for a, b in combinations(code, 2))


@pytest.mark.parametrize("N", [2, 3, 6, 7, 26, 200])
def test_the_default_code_suits_any_number_of_classes(N):
    code = codes.make_code("auto", N)
    assert_sound(code, N)
    assert code.shape[1] <= 80
    assert codes.minimum_distance(code) >= code.shape[1] / 4


def test_random_codes_follow_their_seed():
    assert (codes.random_code(9, seed=1) == codes.random_code(9, seed=1)).all()
    assert (codes.random_code(9, seed=1) != codes.random_code(9, seed=2)).any()


@pytest.mark.parametrize("distance", codes.DISTANCES)
def test_five_classes_survive_any_three_wrong_bits(distance):
    code = codes.exhaustive_code(5)
    assert codes.correctable_errors(code) == 3
    flips = np.array([np.where(np.isin(range(15), c), -1, 1) for c in combinations(range(15), 3)])
    for i, word in enumerate(code):
        assert (codes.decode(flips * word, code, distance) == i).all()


@pytest.mark.parametrize("distance", codes.DISTANCES)
def test_distances_agree_with_scikit_learn(distance):
    f, code = np.random.default_rng(0).normal(size=(20, 7)), codes.exhaustive_code(4)
    if distance == "hamming":
        expected = 7 * pairwise_distances(np.sign(f), code, metric=distance)
    else:
        expected = pairwise_distances(f, code, metric=distance)
    np.testing.assert_allclose(codes.distances(f, code, distance), expected)
    np.testing.assert_allclose(codes.distances(f[0], code, distance), expected[0])
    assert np.isfinite(codes.distances(0 * f, code, distance)).all()


def test_zeros_and_ones_mean_minus_and_plus_one():
    assert codes.make_code([[1, 0], [0, 1], [0, 0]], 3).tolist() == [[1, -1], [-1, 1], [-1, -1]]


@pytest.mark.parametrize(
    ("code", "N", "bits", "cause"),
    [
        ("exhaustive", 13, None, "limit is 12"),
        ("exhaustive", 4, 3, "length of a random code"),
        ("random", 9, 3, "from 4 to 255 bits"),
        ("random", 3, 4, "from 2 to 3 bits"),
        ("dense", 3, None, "code must be one of"),
        ([[1, -1], [-1, 1]], 3, None, "has 2 rows"),
        ([[1, -1], [-1, 1], [1, -1]], 3, None, "Two rows"),
        ([[1, 1], [-1, 1]], 2, None, "Column 1 of code is constant"),
        ([[1, 0], [-1, 1]], 2, None, "table of"),
    ],
)
def test_bad_codes(code, N, bits, cause):
    with pytest.raises(ValueError, match=cause):
        codes.make_code(code, N, bits)
