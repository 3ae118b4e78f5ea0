"""Small data sets of three classes, one for each kind of sample."""

import numpy as np

from svmlib import RBF, Linear, Precomputed
from svmlib.beyond.spectrum import Spectrum
from svmlib.beyond.weisfeiler_lehman import WeisfeilerLehman

LABELS = np.array(["pear", "apple", "fig"])[np.arange(45) % 3]


def points():
    return np.random.default_rng(0).normal(size=(45, 3)) + 2 * np.eye(3)[np.arange(45) % 3]


def words():
    rng = np.random.default_rng(0)
    letters = [list("aabc"), list("abbc"), list("abcc")]
    return ["".join(rng.choice(letters[i % 3], rng.integers(10, 30))) for i in range(45)]


def graphs(sizes):
    rng = np.random.default_rng(0)
    nodes = rng.choice(sizes, 45)
    upper = [np.triu(rng.random((n, n)) < 0.2 + 0.3 * (i % 3), 1) for i, n in enumerate(nodes)]
    return [(A | A.T).astype(int) for A in upper]


KINDS = {
    "linear": (Linear(), points()),
    "lists": (RBF(2.0), points().tolist()),
    "function": (lambda A, B: (A @ B.T + 1) ** 2, points()),
    "precomputed": (Precomputed(), RBF(2.0)(points())),
    "strings": (Spectrum(2), words()),
    "ragged graphs": (WeisfeilerLehman(1), graphs([7, 8, 9])),
    "same-sized graphs": (WeisfeilerLehman(1), graphs([8])),
}


def gram_of(kind):
    kernel, X = KINDS[kind]
    return kernel(X, X)
