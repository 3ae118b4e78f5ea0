"""Exercises and quiz of lesson 04."""

import numpy as np

from svmlib import smo
from svmlib.arrays import Matrix, Vector

from . import Case, Dice, Exercise, Question, Quiz

# (alpha, X, y). Each α solves its hard-margin dual, so every support vector gives the same b.
SOLVED = [
    (np.array([0.5, 0.5, 0]), np.array([[1.0, 0], [3, 0], [6, 1]]), np.array([-1, 1, 1])),
    (
        np.array([0, 0.2, 0.3, 0.5]),
        np.array([[-7.0, 0], [-2, 2.5], [-2, 0], [-4, 1]]),
        np.array([-1, 1, 1, -1]),
    ),
    (
        np.array([4.0, 0, 4, 0]),
        np.array([[1.0, 1], [0, -1], [1.5, 1.5], [4, 3]]),
        np.array([-1, -1, 1, 1]),
    ),
    (np.array([0.125, 0.125]), np.array([[0.0, 1, 2], [0, 1, 6]]), np.array([1, -1])),
]


def w_from_alpha(alpha: Vector, X: Matrix, y: Vector) -> Vector:
    return (alpha * y) @ X


def b_from_alpha(alpha: Vector, X: Matrix, y: Vector) -> float:
    w = (alpha * y) @ X
    support = alpha > 0
    return (y[support] - X[support] @ w).mean()


def votes(alpha: Vector, X: Matrix, y: Vector) -> Vector:
    """The b that would put each sample on its margin."""
    return y - X @ w_from_alpha(alpha, X, y)


def balanced(dice: Dice) -> Case:
    X, y = dice.samples()
    return dice.multipliers(y, dice.positive()), X, y


def balanced_with_gram(dice: Dice) -> Case:
    alpha, X, y = balanced(dice)
    return alpha, y, X @ X.T


def across(dice: Dice, v: Vector) -> Vector:
    """A vector at a right angle to v."""
    A = dice.randint(2, size=(len(v), len(v)))
    return (A - A.T) @ v


def hard_solution(dice: Dice) -> Case:
    """α solves the dual exactly, so that any one support vector gives the same b as their mean."""
    round_divisors = 1, 2, 2.5, 4, 5, 10
    while True:
        y, w = dice.signs(dice.size(2, 7)), dice.randint(-2, 3, dice.size(1, 4)).astype(float)
        alpha = dice.multipliers(y, 1)
        if w @ w in round_divisors and alpha.sum() in round_divisors:
            break
    f = y * np.where(alpha > 0, 1, dice.numbers(len(y), low=1))
    # With Σα = ‖w‖², the first term makes Σαyx = w. The second spreads the samples along the
    # margin and the third sets b, and both leave that sum alone.
    spread = np.outer(across(dice, alpha * y), across(dice, w))
    X = np.outer(f, w) / (w @ w) + spread + dice.numbers(len(w), low=-2, high=2)
    return alpha * (w @ w) / alpha.sum(), X, y


weights = Exercise(
    w_from_alpha,
    SOLVED,
    hint="`alpha * y` holds the numbers αᵢyᵢ. For a vector `v`, `v @ X` is Σvᵢxᵢ.",
    mistakes={
        "The labels are missing. Each sample counts αᵢyᵢ times.": lambda alpha, X, y: alpha @ X,
        "The multipliers are missing. Each sample counts αᵢyᵢ times.": lambda alpha, X, y: y @ X,
        "The sign is wrong. From w − Σαᵢyᵢxᵢ = 0 follows w = +Σαᵢyᵢxᵢ.": (
            lambda alpha, X, y: w_from_alpha(alpha, X, -y)
        ),
        "You average over the samples. w is their sum.": (
            lambda alpha, X, y: w_from_alpha(alpha, X, y) / len(X)
        ),
        "You add up the features too. Sum over the samples only (`axis=0`), so that w is a "
        "vector.": lambda alpha, X, y: w_from_alpha(alpha, X, y).sum(),
    },
    random_case=balanced,
)

dual = Exercise(
    smo.objective,
    [
        (scale * alpha, y, X @ X.T)
        for scale, (alpha, X, y) in zip((1, 3, 0.5, 2), SOLVED, strict=True)
    ],
    hint="With `v = alpha * y`, the double sum is `v @ K @ v`.",
    mistakes={
        "The ½ before the double sum is missing.": lambda alpha, y, K: smo.objective(
            alpha, y, 2 * K
        ),
        "The labels are missing from the double sum.": (
            lambda alpha, y, K: smo.objective(alpha, y**2, K)
        ),
        "That is −Q, which a solver would minimise. Return Q itself.": (
            lambda alpha, y, K: -smo.objective(alpha, y, K)
        ),
        "The double sum is subtracted, not added.": lambda alpha, y, K: smo.objective(alpha, y, -K),
        "The first term is missing. It is Σαᵢ, without labels: Σαᵢyᵢ would be 0.": (
            lambda alpha, y, K: smo.objective(alpha, y, K) - alpha.sum()
        ),
    },
    random_case=balanced_with_gram,
)

offset = Exercise(
    b_from_alpha,
    SOLVED,
    hint="Find w first. `y - X @ w` is the b that would put each sample on its margin, and "
    "`alpha > 0` picks the samples that really are there.",
    mistakes={
        "You average over all samples. Only those with α > 0 are sure to be on the margin.": (
            lambda *solved: votes(*solved).mean()
        ),
        "You add up the support vectors' answers. Each one is b already: take their mean.": (
            lambda alpha, X, y: votes(alpha, X, y)[alpha > 0].sum()
        ),
        "The sign is wrong: b = yᵢ − ⟨w, xᵢ⟩.": lambda *solved: -b_from_alpha(*solved),
        "You set f(xᵢ) = 1 for both classes. On the margin f(xᵢ) = yᵢ, which may be −1.": (
            lambda alpha, X, y: (votes(alpha, X, y) - y + 1)[alpha > 0].mean()
        ),
        "You use the first sample, but it need not be a support vector.": (
            lambda *solved: votes(*solved)[0]
        ),
    },
    random_case=hard_solution,
)

quiz = Quiz(
    Question(
        "A hard-margin SVM is trained on 200 samples with 5,000 features. How many unknowns has "
        "its dual?",
        right="200",
        why="There is one multiplier per constraint, and one constraint per sample.",
        wrong={
            "5,001": "That is the primal: one weight per feature, and b.",
            "201": "b is not an unknown of the dual. It left the condition Σαᵢyᵢ = 0 behind.",
            "40,000": "That is the number of entries in K. They are given, not unknown.",
        },
    ),
    Question(
        "A sample lies exactly on the hard margin. What do you know about its α?",
        right="Only that α ≥ 0",
        why="α > 0 puts a sample on the margin, but a sample can touch it without pushing.",
        wrong={
            "That α is positive": "Usually, but not always. (1, 1) in the example of three "
            "samples is on the margin with α = 0.",
            "That α = 0": "That is certain only for samples beyond the margin.",
            "That α = 1": "y·f(x) is 1. The multiplier can have any size.",
        },
    ),
    Question(
        "You shrink all samples towards the origin, so that the margin is half as wide. "
        "What happens to Σα?",
        right="It quadruples",
        why="Σα = ‖w‖² = 4 / width².",
        wrong={
            "It doubles": "‖w‖ doubles, and Σα is its square.",
            "It stays 0, as always": "It is Σαᵢyᵢ, with the labels, that is always 0.",
            "It halves": "A thinner margin needs a larger w, and so larger multipliers.",
        },
    ),
)
