"""Exercises and quiz of lesson 09."""

import math

import numpy as np

from svmlib.arrays import Matrix

from . import Case, Dice, Exercise, Question, Quiz

PAIRS = [
    (np.array([[1.0, 2.0]]), np.array([[2.0, 0.0]])),
    (np.array([[0.0, 0.0], [1.0, -1.0]]), np.array([[1.0, 0.0], [0.5, 2.0], [1.0, -1.0]])),
    (np.array([[1.0, 0.5, -1.0], [0.0, 2.0, 1.0]]), np.array([[0.5, 0.0, 1.0], [1.0, 1.0, 0.0]])),
]


def polynomial(A: Matrix, B: Matrix, degree: int, c: float) -> Matrix:
    return (A @ B.T + c) ** degree


def squared_distance(K: Matrix, i: int, j: int) -> float:
    return K[i, i] + K[j, j] - 2 * K[i, j]


def two_sets(dice: Dice) -> tuple[Matrix, Matrix]:
    d = dice.size(1, 4)
    A, B = (dice.numbers(dice.size(1, 5), d, low=-1.5, high=1.5) for _ in range(2))
    return A, B


def sets_degree_and_c(dice: Dice) -> Case:
    return *two_sets(dice), dice.size(1, 5), dice.number(0, 2)


def sets_and_sigma(dice: Dice) -> Case:
    """σ is wide enough for the kernel values not to vanish."""
    return *two_sets(dice), dice.number(0.5, 3)


def gram_and_pair(dice: Dice) -> Case:
    m = dice.size()
    return dice.gram(m), dice.size(0, m - 1), dice.size(0, m - 1)


power = Exercise(
    polynomial,
    [(*pair, *knobs) for pair, knobs in zip(PAIRS, [(2, 1.0), (3, 0.5), (4, 0.0)], strict=True)],
    hint="`A @ B.T` is the table of all inner products. `+` and `**` then work entry by entry.",
    mistakes={
        "Add c before you take the power, not after.": (
            lambda A, B, degree, c: polynomial(A, B, degree, 0) + c
        ),
        "c is missing.": lambda A, B, degree, c: polynomial(A, B, degree, 0),
        "You always add 1. Use the argument c.": (
            lambda A, B, degree, c: polynomial(A, B, degree, 1)
        ),
        "You always square. Use the argument degree.": (
            lambda A, B, degree, c: polynomial(A, B, 2, c)
        ),
        "Your table is transposed. It needs a row for each sample of A.": (
            lambda A, B, degree, c: polynomial(B, A, degree, c)
        ),
    },
    random_case=sets_degree_and_c,
)

TABLE = polynomial(PAIRS[1][1], PAIRS[1][1], 2, 1.0)
distance = Exercise(
    squared_distance,
    [(np.array([[4.0, 1.0], [1.0, 9.0]]), 0, 1), (TABLE, 0, 2), (TABLE, 2, 1), (TABLE, 1, 1)],
    hint="‖a − b‖² = ⟨a, a⟩ − 2⟨a, b⟩ + ⟨b, b⟩. With a = φ(xᵢ) and b = φ(xⱼ), each of the three "
    "inner products is an entry of K.",
    mistakes={
        "The mixed term appears twice: once as ⟨a, b⟩ and once as ⟨b, a⟩.": (
            lambda K, i, j: squared_distance(K, i, j) + K[i, j]
        ),
        "The mixed term is subtracted. You have the squared length of the sum.": (
            lambda K, i, j: squared_distance(K, i, j) + 4 * K[i, j]
        ),
        "That is the distance. Return its square.": lambda *case: squared_distance(*case) ** 0.5,
        "Kᵢᵢ is a squared length already. Do not square it again.": (
            lambda K, i, j: K[i, i] ** 2 + K[j, j] ** 2 - 2 * K[i, j]
        ),
        "The rows of K are not the feature vectors. You need just three entries of K.": (
            lambda K, i, j: ((K[i] - K[j]) ** 2).sum()
        ),
    },
    random_case=gram_and_pair,
)


def rbf_exercise() -> Exercise:
    """In a scope of its own, because the exercise and its solution share a name."""

    def rbf(A: Matrix, B: Matrix, sigma: float) -> Matrix:
        squared = ((A[:, None, :] - B[None, :, :]) ** 2).sum(axis=2)  # ‖A[i] − B[j]‖²
        return np.exp(-squared / (2 * sigma**2))

    return Exercise(
        rbf,
        [(*pair, sigma) for pair, sigma in zip(PAIRS, (1.0, 2.0, 0.7), strict=True)],
        hint="`A[:, None, :] - B[None, :, :]` holds A[i] − B[j] at position [i, j]. Square it, and "
        "sum over `axis=2`. Two loops work too, but they make the lab slow.",
        mistakes={
            "The 2 in 2σ² is missing.": lambda A, B, sigma: rbf(A, B, sigma) ** 2,
            "σ has to be squared.": lambda A, B, sigma: rbf(A, B, math.sqrt(sigma)),
            "You multiply by σ². Put brackets round the divisor: `/ (2 * sigma**2)`.": (
                lambda A, B, sigma: rbf(A, B, 1 / sigma)
            ),
            "You square the 2 as well. The divisor is 2σ², not (2σ)².": (
                lambda A, B, sigma: rbf(A, B, sigma) ** 0.5
            ),
            "The minus sign is missing, so your similarity grows with distance.": (
                lambda A, B, sigma: 1 / rbf(A, B, sigma)
            ),
            "You use the distance where its square belongs.": (
                lambda A, B, sigma: np.exp(-np.linalg.norm(A[:, None] - B, axis=2) / (2 * sigma**2))
            ),
            "Your table is transposed. It needs a row for each sample of A.": (
                lambda A, B, sigma: rbf(B, A, sigma)
            ),
        },
        random_case=sets_and_sigma,
    )


rbf = rbf_exercise()

quiz = Quiz(
    Question(
        "What is the kernel trick?",
        right="Getting the features' inner products without the features",
        why="A method that needs only inner products can then work in that space, whatever its "
        "size.",
        wrong={
            "Computing all the features faster, by a short cut": "They are never computed. The "
            "RBF kernel has infinitely many.",
            "Keeping only those features that add most to the inner products": "None is dropped. "
            "The kernel gives the exact inner product of them all.",
            "Making the cost independent of the number of samples": "The Gram matrix still has "
            "m² entries. It is the number of features that stops mattering.",
        },
    ),
    Question(
        "A symmetric function gives the eigenvalues 5, 2 and 0 on three samples. Is it a kernel?",
        right="Perhaps: this test cannot tell",
        why="No eigenvalue is negative. But Mercer's condition is about every set of samples, "
        "and you have tried one.",
        wrong={
            "No, because one eigenvalue is 0": "Zero is allowed. A Gram matrix need only be "
            "semidefinite.",
            "Yes, because no eigenvalue is negative": "Other samples might give a negative one. "
            "A test can refute a kernel, but it takes a proof to confirm one.",
        },
    ),
    Question(
        "k₁ and k₂ are kernels. Which of these can fail to be one?",
        right="k₁ − k₂",
        why="It can make k(x, x) negative, and k(x, x) has to be a squared length.",
        wrong={
            "k₁ + k₂": "Put the two lists of features end to end, and you have its feature map.",
            "k₁ · k₂": "Multiply each feature of one by each feature of the other, and you have "
            "its feature map.",
            "3k₁ + 1": "Scale the features by √3, and add a constant feature 1.",
        },
    ),
)
