"""Error-correcting output codes: a row of ±1 for each class, a column for each classifier.

A row is the class's codeword. A column splits the classes into two groups.
"""

import itertools
import math
from typing import Any

import numpy as np

from .arrays import Indices, Matrix, Vector
from .base import checks

MAX_EXHAUSTIVE = 12  # classes; each one more doubles the number of classifiers
MAX_BITS = 2 ** (MAX_EXHAUSTIVE - 1) - 1


def exhaustive_code(N: int) -> Indices:
    """Every way to split N classes in two: 2^(N−1) − 1 columns, with rows 2^(N−2) apart."""
    if checks.whole("The number of classes", N, low=2) > MAX_EXHAUSTIVE:
        raise ValueError(
            f"The exhaustive code for {N} classes needs 2^{N - 1} − 1 classifiers. "
            f'The limit is {MAX_EXHAUSTIVE} classes. Use code="random".'
        )
    # Class 0 is always on the +1 side, since swapping the sides gives the same split.
    splits = [(1, *rest) for rest in itertools.product((-1, 1), repeat=N - 1) if -1 in rest]
    return np.array(splits).T


def random_code(N: int, bits: int | None = None, seed: int = 0) -> Indices:
    """Of 20 random codes, the one whose rows are farthest apart. By default, 10·log₂N bits."""
    fewest = math.ceil(math.log2(checks.whole("The number of classes", N, low=2)))
    most = min(2 ** (int(N) - 1) - 1, MAX_BITS)
    bits = min(math.ceil(10 * math.log2(N)), most) if bits is None else checks.whole("bits", bits)
    if not fewest <= bits <= most:
        raise ValueError(f"A code for {N} classes has from {fewest} to {most} bits, not {bits}.")
    rng = np.random.default_rng(checks.whole("seed", seed, low=0))
    return max((draw_code(N, bits, rng) for _ in range(20)), key=minimum_distance)


def draw_code(N: int, bits: int, rng: np.random.Generator) -> Indices:
    """Number the classes in binary, which makes the rows distinct, then add random new splits."""
    numbers = rng.permutation(N)
    candidates = np.array([(numbers >> j) & 1 for j in range(math.ceil(math.log2(N)))])
    splits: dict[tuple[int, ...], None] = {}  # a set that keeps its order
    while len(splits) < bits:
        sides = np.where(candidates == candidates[:, :1], 1, -1).tolist()
        splits |= {tuple(split): None for split in sides if -1 in split}
        candidates = rng.integers(2, size=(bits, N))
    return np.array(list(splits)[:bits]).T


def minimum_distance(code: Any) -> int:
    """The fewest bits in which two codewords differ."""
    code = signs(code)
    return min(int(hamming(code[:i], code[i]).min()) for i in range(1, len(code)))


def correctable_errors(code: Any) -> int:
    """How many wrong bits still leave the right codeword the nearest: ⌊(d_min − 1) / 2⌋."""
    return (minimum_distance(code) - 1) // 2


# Four distances between the classifiers' outputs f (a row per sample) and one codeword.


def hamming(f: Any, word: Any) -> Vector:
    """The number of outputs whose sign is wrong."""
    return ((f >= 0) != (word >= 0)).sum(axis=-1)


def manhattan(f: Matrix, word: Vector) -> Vector:
    """Σ |fⱼ − wordⱼ|"""
    return abs(f - word).sum(axis=-1)


def euclidean(f: Matrix, word: Vector) -> Vector:
    """‖f − word‖"""
    return np.linalg.norm(f - word, axis=-1)


def cosine(f: Matrix, word: Vector) -> Vector:
    """1 − cos(the angle between f and the word)"""
    lengths = np.linalg.norm(f, axis=-1) * np.linalg.norm(word)
    return 1 - f @ word / np.where(lengths > 0, lengths, 1)


DISTANCES = {"euclidean": euclidean, "cosine": cosine, "manhattan": manhattan, "hamming": hamming}


def distances(f: Any, code: Any, distance: str = "euclidean") -> Matrix:
    """From the outputs f to every codeword: a column per class."""
    measure = DISTANCES[checks.one_of("distance", distance, DISTANCES)]
    f, code = checks.finite(f, "f"), signs(code)
    if f.shape[-1:] != code.shape[1:]:
        raise ValueError(f"The code has {code.shape[1]} bits, but f has the shape {f.shape}.")
    return np.stack([measure(f, word) for word in code], axis=-1).astype(float)


def decode(f: Any, code: Any, distance: str = "euclidean") -> Indices:
    """The row of the nearest codeword; of equally near ones, the first."""
    return distances(f, code, distance).argmin(axis=-1)


def signs(code: Any) -> Indices:
    """A table of ±1, or of 0 and 1, as ±1."""
    code = checks.finite(code, "code")
    if code.ndim != 2 or not (np.isin(code, (-1, 1)).all() or np.isin(code, (0, 1)).all()):
        raise ValueError("code must be a table of −1 and +1 (or of 0 and 1), with a row per class.")
    return np.where(code > 0, 1, -1)


def own_code(code: Any, N: int) -> Indices:
    """A code of your own as ±1, once it is known to tell N classes apart."""
    code = signs(code)
    if len(code) != N:
        raise ValueError(f"code has {len(code)} rows, but needs one for each of the {N} classes.")
    if minimum_distance(code) == 0:
        raise ValueError("Two rows of code are the same, so their classes cannot be told apart.")
    if constant := np.flatnonzero((code == code[0]).all(axis=0)).tolist():
        raise ValueError(f"Column {constant[0]} of code is constant: it has nothing to separate.")
    return code


def make_code(code: Any, N: int, bits: int | None = None, seed: int = 0) -> Indices:
    """The code that ECOC's settings ask for. "auto" is exhaustive up to 6 classes, then random."""
    name = code if isinstance(code, str) else None
    if name is not None:
        checks.one_of("code", name, ("auto", "exhaustive", "random"))
    if name == "random" or (name == "auto" and (N > 6 or bits is not None)):
        return random_code(N, bits, seed)
    if bits is not None:
        raise ValueError("bits is the length of a random code. Leave it out with any other code.")
    return own_code(code, N) if name is None else exhaustive_code(N)
