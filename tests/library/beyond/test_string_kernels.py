"""Spectrum and Subsequence against brute-force enumeration."""

import tracemalloc
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmlib import Normalized
from svmlib.beyond import subsequence
from svmlib.beyond.spectrum import Spectrum, count_substrings
from svmlib.beyond.subsequence import Subsequence

ODD = ["", "a", "ab", "aaaaaa", "a\0\0b\0", "né😀😀né", "汉字汉字a", "\ud800ab", "A a\nb"]


def words(count, seed, letters="abcd", longest=9):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice(list(letters), rng.integers(longest + 1))) for _ in range(count)]


def equal_windows(s, t, n):
    starts = [(i, j) for i in range(len(s) - n + 1) for j in range(len(t) - n + 1)]
    return sum(s[i : i + n] == t[j : j + n] for i, j in starts)


def enumerated(A, B, length, decay):
    def phi(s):
        found = Counter()
        for picked in combinations(range(len(s)), length):
            found["".join(s[i] for i in picked)] += decay ** (picked[-1] - picked[0] + 1)
        return found

    right = [phi(t) for t in B]
    return [[sum(p[u] * q[u] for u in p) for q in right] for p in map(phi, A)]


def test_substrings_overlap():
    assert count_substrings("banana", 3) == {"ban": 1, "ana": 2, "nan": 1}


@pytest.mark.parametrize("length", [1, 2, 3, 5, 50])
def test_spectrum_counts_equal_windows(length):
    A, B = ODD + words(20, 0, "abce"), ODD + words(80, 1)
    expected = np.array([[equal_windows(s, t, length) for t in B] for s in A])
    assert_array_equal(Spectrum(length)(A, B), expected)
    assert_array_equal(Spectrum(length)(A * 10, B), np.tile(expected, (10, 1)))


def test_spectrum_is_exact_past_the_digits_of_float32():
    long, short = ["a" * 20_001, "a" * 9_999], ["a" * 999, "a" * 3]
    for A, B in [(long, long), (long, short), (short, long), (short, short)]:
        assert Spectrum(1)(A, B).tolist() == [[len(s) * len(t) for t in B] for s in A]


def test_spectrum_memory_does_not_grow_with_the_number_of_possible_substrings():
    X = words(300, 0, "ACDEFGHIKLMNPQRSTVWY", longest=200)
    tracemalloc.start()
    K = Spectrum(12)(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_array_equal(K, np.diag([max(len(x) - 11, 0) for x in X]))
    assert peak < 15e6  # a dense table of the substrings that occur would take 65 MB


@pytest.mark.parametrize("normalized", [False, True])
def test_contributions_add_up_to_the_score(normalized):
    X, beta, k = words(30, 2), np.random.default_rng(0).normal(size=30), Spectrum(2)
    w = k.weights(X, beta, normalized)
    for x in ["abcabzd", ""]:
        terms = list(k.contributions(x, w, normalized).values())
        score = (Normalized(k) if normalized else k)([x], X)[0] @ beta
        assert sum(terms) == pytest.approx(score)
        assert terms == sorted(terms, key=abs, reverse=True)


def test_cat_and_car():
    K = Subsequence(2, 0.3)(["cat", "car"])
    assert_allclose(K[0], [2 * 0.3**4 + 0.3**6, 0.3**4])


@pytest.mark.parametrize("decay", [0.01, 0.6, 1])
@pytest.mark.parametrize("length", [1, 2, 3, 4, 6, 20])
def test_subsequence_matches_enumeration(length, decay):
    A, B = ODD + words(10, 0, "abce"), ODD + words(15, 1)
    assert_allclose(Subsequence(length, decay)(A, B), enumerated(A, B, length, decay), rtol=1e-12)
    assert_allclose(Subsequence(length, decay)(B), enumerated(B, B, length, decay), rtol=1e-12)


@pytest.mark.parametrize("length", [1, 2, 3])
def test_both_routes_agree_on_long_strings_in_small_batches(length, monkeypatch):
    monkeypatch.setattr(subsequence, "BLOCK_LETTERS", 300)
    monkeypatch.setattr(subsequence, "BATCH_CELLS", 20_000)
    X = np.array(words(12, 3, "abcdefg", longest=150), dtype=object)
    for A in (X, X[3:8]):
        expected = subsequence.gram_by_tables(A, X, length, 0.9)
        assert_allclose(Subsequence(length, 0.9)(A, X), expected, rtol=1e-12)


def test_subsequence_on_a_large_alphabet():
    letters = "".join(map(chr, range(0x4E00, 0x4E00 + 120)))
    X = [letters, letters[::2], letters[::-1]]
    assert_allclose(Subsequence(2, 0.7)(X), enumerated(X, X, 2, 0.7))


@pytest.mark.parametrize("X", [["ab" * 3000], ["ab" * 60] * 2000])
def test_too_much_work_is_refused(X):
    with pytest.raises(ValueError, match="fewer or shorter strings"):
        Subsequence(4)(X)


@pytest.mark.parametrize("k", [Spectrum(2), Subsequence(2), Subsequence(4)], ids=repr)
def test_kernel_protocol(k):
    X = k.check(ODD + words(20, 4))
    K = k(X)
    assert_allclose(k.diagonal(X), K.diagonal())
    assert_allclose(k.against(X[[20, 3, 5]])(X), K[:, [20, 3, 5]])
    for bad in ["cat", [], ["cat", None], [b"cat"], [["cat"]], np.ones((3, 2))]:
        with pytest.raises(ValueError, match="strings"):
            k(bad)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [(Spectrum, "length", 0), (Subsequence, "length", 1.5)]
    + [(Subsequence, "decay", value) for value in (0, 1.1, np.nan)],
)
def test_bad_settings(kind, name, value):
    with pytest.raises(ValueError, match=name):
        kind(**{name: value})
