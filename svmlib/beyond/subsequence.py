"""The gap-weighted subsequence kernel: shared letters in the same order, with gaps allowed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Matrix, Samples, Vector
from ..inputs import checks
from ..kernels import Kernel
from . import short_subsequences
from .samples import strings

Codes = NDArray[np.int32]

MAX_LETTERS = 5_000  # in one string: the table for two such strings takes 200 MB
MAX_STEPS = 2e10  # letters in A × letters in B × length: about a minute
BATCH_CELLS = 500_000  # tables that are filled together should stay in the processor's cache


@dataclass(frozen=True)
class Subsequence(Kernel):
    """k(s, t) = Σᵤ φᵤ(s) φᵤ(t), over all strings u of this length.

    φᵤ(s) adds decay^span for every way to pick the letters of u from s, in order. The span runs
    from the first letter picked to the last, so "ca" spans 2 in "cat", and "ct" spans 3.

    Lengths up to 3, on up to 100 shared letters, have a fast route with no limit. Otherwise the
    limits are MAX_LETTERS in a string and MAX_STEPS in a Gram matrix (600 sentences at length 4).
    """

    length: int = 2
    decay: float = 0.5

    def __post_init__(self) -> None:
        checks.whole("length", self.length)
        checks.number("decay", checks.positive("decay", self.decay), low=0, high=1)

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return strings(X)

    def gram(self, A: Samples, B: Samples) -> Matrix:
        alphabet = sorted(set().union(*A) & set().union(*B))
        if self.length <= 3 and len(alphabet) <= 100:
            return short_subsequences.gram(A, B, alphabet, self.length, self.decay)
        check_work(A, B, self.length)
        return gram_by_tables(A, B, self.length, self.decay)

    def diagonal(self, X: Samples) -> Vector:
        return np.array([self.gram(x, x)[0, 0] for x in X[:, None]])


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
    K, symmetric = np.zeros((len(A), len(B))), np.array_equal(A, B)
    sizes = np.array([len(t) for t in B], dtype=int)
    order = np.argsort(-sizes, kind="stable")
    order = order[sizes[order] >= length]  # shorter strings have no subsequence to share
    codes = [code_points(t) for t in B]
    for rank, i in enumerate(order if symmetric else range(len(A))):
        s, todo = code_points(A[i]), order[rank:] if symmetric else order
        while len(todo) and len(s) >= length:
            batch, todo = np.split(todo, [1 + BATCH_CELLS // (len(s) * sizes[todo[0]])])
            match = s[:, None, None] == side_by_side([codes[j] for j in batch])
            K[i, batch] = common_subsequences(match, length, decay)
    return np.maximum(K, K.T) if symmetric else K


def code_points(text: str) -> Codes:
    return np.fromiter(map(ord, text), np.int32, len(text))


def side_by_side(codes: list[Codes]) -> Codes:
    """A column per string, the first being the longest. The padding, −1, matches no letter."""
    table = np.full((len(codes[0]), len(codes)), -1, np.int32)
    for j, column in enumerate(codes):
        table[: len(column), j] = column
    return table


def check_work(A: Samples, B: Samples, length: int) -> None:
    longest = max(map(len, [*A, *B]))
    steps = sum(map(len, A)) * sum(map(len, B)) * min(length, longest)
    if longest > MAX_LETTERS or steps > MAX_STEPS:
        raise ValueError(
            f"Subsequence compares every letter with every other, so it takes strings of at most "
            f"{MAX_LETTERS:,} letters and {MAX_STEPS:.0e} steps in all. Here the longest has "
            f"{longest:,}, and {steps:.1e} steps are needed. Use fewer or shorter strings, or "
            "Spectrum."
        )
