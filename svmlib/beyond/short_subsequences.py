"""The subsequence kernel's fast route: up to length 3, its features are few enough to write out.

Take a letter b at some place in a string. If before[a] adds up decay^distance over the earlier
letters a, and after[c] over the later letters c, this place adds decay·before[a]·after[c] to the
feature "abc". All features with the same middle letter are thus one small matrix product.
"""

from collections import defaultdict

import numpy as np

from ..arrays import Indices, Matrix, Samples

BLOCK_LETTERS = 60_000  # strings are taken in blocks of about this size, to bound the memory
Places = dict[int, dict[int, tuple[Matrix, Matrix]]]  # middle letter → string → (before, after)


def gram(A: Samples, B: Samples, alphabet: list[str], length: int, decay: float) -> Matrix:
    """The Gram matrix, given the letters that occur on both sides."""
    K, symmetric = np.zeros((len(A), len(B))), np.array_equal(A, B)
    for rows in blocks(A):
        left = places(A, rows, alphabet, length, decay)
        for columns in blocks(B):
            if symmetric and columns[0] > rows[0]:
                break
            same = symmetric and columns[0] == rows[0]
            right = left if same else places(B, columns, alphabet, length, decay)
            for b in sorted(left.keys() & right.keys()):
                phi = features(left[b])
                products = phi @ (phi if same else features(right[b])).T
                K[np.ix_(list(left[b]), list(right[b]))] += decay**2 * products
    return np.maximum(K, K.T) if symmetric else K


def blocks(X: Samples) -> list[Indices]:
    block = np.cumsum([len(x) + 50 for x in X]) // BLOCK_LETTERS  # features cost like 50 letters
    return [np.flatnonzero(block == number) for number in np.unique(block)]


def places(X: Samples, rows: Indices, alphabet: list[str], length: int, decay: float) -> Places:
    """`before` and `after` at every place in the strings X[rows], grouped by the letter there."""
    position = {letter: b for b, letter in enumerate(alphabet)}
    found: Places = defaultdict(dict)
    for i in rows:
        letters = np.array([position.get(letter, -1) for letter in X[i]], dtype=int)
        one_hot, nothing = letters[:, None] == np.arange(len(alphabet)), np.ones((len(letters), 1))
        before = history(one_hot, decay) if length >= 2 else nothing
        after = history(one_hot[::-1], decay)[::-1] if length == 3 else nothing
        for b in set(letters.tolist()) - {-1}:
            here = one_hot[:, b].nonzero()[0]
            found[b][i] = before[here], after[here]
    return found


def history(one_hot: Matrix, decay: float) -> Matrix:
    """total[i] = Σ decay^(i − j) one_hot[j] over j < i. Each pass doubles how far back it sees."""
    total, reach = np.zeros(one_hot.shape), 1
    total[1:] = decay * one_hot[:-1]
    while reach < len(total) and decay**reach > 1e-70:  # any less, and products would underflow
        total[reach:] += decay**reach * total[:-reach]
        reach *= 2
    return total


def features(strings: dict[int, tuple[Matrix, Matrix]]) -> Matrix:
    return np.array([(before.T @ after).ravel() for before, after in strings.values()])
