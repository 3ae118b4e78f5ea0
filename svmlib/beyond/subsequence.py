"""The gap-weighted subsequence kernel: shared letters in the same order, with gaps allowed."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Indices, Matrix, Samples, Vector
from ..base import Kernel, checks
from .samples import strings

MAX_LETTERS = 5_000  # in one string: the table for two such strings takes 200 MB
MAX_STEPS = 2e10  # letters in A × letters in B × length: about a minute
BATCH_CELLS = 500_000  # tables that are filled together should stay in the processor's cache
BLOCK_LETTERS = 60_000  # strings are taken in blocks of about this size, to bound the memory
Places = dict[int, dict[int, tuple[Matrix, Matrix]]]  # middle letter → string → (before, after)


@dataclass(frozen=True)
class Subsequence(Kernel):
    """k(s, t) = Σᵤ φᵤ(s) φᵤ(t), over all strings u of this length.

    φᵤ(s) adds decay^span for every way to pick the letters of u from s, in order. The span runs
    from the first letter picked to the last, so "ca" spans 2 in "cat", and "ct" spans 3.
    """

    length: int = 2
    decay: float = 0.5
    is_definite = True

    def __post_init__(self) -> None:
        checks.whole("length", self.length)
        checks.number("decay", checks.positive("decay", self.decay), low=0, high=1)

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        X = strings(X)
        if like is not None:
            few_letters(X, like, self.length)
        return X

    def gram(self, A: Samples, B: Samples) -> Matrix:
        if (alphabet := few_letters(A, B, self.length)) is None:
            return gram_by_tables(A, B, self.length, self.decay)
        return gram_by_features(A, B, alphabet, self.length, self.decay)


def few_letters(A: Samples, B: Samples, length: int) -> list[str] | None:
    """The shared letters, if the fast route can take them. The other route has its limits."""
    alphabet = sorted(set().union(*A) & set().union(*B))
    if length <= 3 and len(alphabet) <= 100:
        return alphabet
    longest = max(map(len, [*A, *B]))
    steps = sum(map(len, A)) * sum(map(len, B)) * min(length, longest)
    if longest > MAX_LETTERS or steps > MAX_STEPS:
        raise ValueError(
            f"Subsequence compares every letter with every other, so it takes strings of at most "
            f"{MAX_LETTERS:,} letters and {MAX_STEPS:.0e} steps in all. Here the longest has "
            f"{longest:,}, and {steps:.1e} steps are needed. Use fewer or shorter strings, or "
            "Spectrum."
        )
    return None


def common_subsequences(match: Matrix, length: int, decay: float) -> Vector:
    """k(s, t) from the table match[i, j] = (s[i] == t[j]). Further axes hold further pairs."""
    # ends[i, j]: the weight of the common subsequences so far that end at s[i] and at t[j]
    ends = match * float(decay) ** 2
    for _ in range(length - 1):
        # Carry each weight on to all later letters of s, then of t. Every step costs one decay.
        for i in range(1, ends.shape[0]):
            ends[i] += decay * ends[i - 1]
        for j in range(1, ends.shape[1]):
            ends[:, j] += decay * ends[:, j - 1]
        # Step once more in both strings, and keep what lands on a matching letter.
        ends, match = ends[:-1, :-1], match[1:, 1:]
        ends *= decay**2 * match
    return ends.sum(axis=(0, 1))


def gram_by_tables(A: Samples, B: Samples, length: int, decay: float) -> Matrix:
    """Compare each string of A with batches of strings of B that are about equally long."""
    K, order = np.zeros((len(A), len(B))), np.argsort([len(t) for t in B], kind="stable")
    cells = max(map(len, A)) * sum(map(len, B))
    for batch in np.array_split(order, min(cells // BATCH_CELLS + 1, len(B))):
        letters = np.full((len(B[batch[-1]]), len(batch)), -1)  # a column each; −1 matches nothing
        for column, t in zip(letters.T, B[batch], strict=True):
            column[: len(t)] = list(map(ord, t))
        for i, s in enumerate(A):
            match = np.array(list(map(ord, s)))[:, None, None] == letters
            K[i, batch] = common_subsequences(match, length, decay)
    return K


def gram_by_features(A: Samples, B: Samples, alphabet: list, length: int, decay: float) -> Matrix:
    """Up to length 3, the features on the letters that both sides share are few enough to list.

    Take a letter b at some place. If before[a] adds up decay^distance over the earlier letters a,
    and after[c] over the later letters c, this place adds decay·before[a]·after[c] to "abc".
    """
    K = np.zeros((len(A), len(B)))
    for rows in blocks(A):
        left = places(A, rows, alphabet, length, decay)
        for columns in blocks(B):
            right = places(B, columns, alphabet, length, decay)
            for b in sorted(left.keys() & right.keys()):
                products = features(left[b]) @ features(right[b]).T
                K[np.ix_(list(left[b]), list(right[b]))] += decay**2 * products
    return K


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
