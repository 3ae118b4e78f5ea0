"""Exercises and quiz of lesson 08."""

import math

import numpy as np

from svmlib.arrays import Matrix
from svmlib.features import quadratic_map

from . import Case, Dice, Exercise, Question, Quiz

SAMPLES = [
    (np.array([[3.0, 4.0]]),),
    (np.array([[1.0, -2.0], [0.5, 3.0]]),),
    (np.array([[0.0, 0.0], [-1.0, -1.5], [2.0, 0.25]]),),
]
ROOT_2 = math.sqrt(2)


def lift(X: Matrix) -> Matrix:
    return np.column_stack([X, X[:, 0] ** 2 + X[:, 1] ** 2])


def phi(X: Matrix) -> Matrix:
    x1, x2, r = X[:, 0], X[:, 1], np.sqrt(2)
    return np.column_stack([np.ones(len(X)), x1**2, r * x1 * x2, x2**2, r * x1, r * x2])


def labellings(m: int, d: int) -> int:
    if d == 0:
        return 0
    if m == 1:
        return 2
    return labellings(m - 1, d) + labellings(m - 1, d - 1)


def labellings_in_wrong_order(m: int, d: int) -> int:
    if m == 1:
        return 2
    if d == 0:
        return 0
    return labellings_in_wrong_order(m - 1, d) + labellings_in_wrong_order(m - 1, d - 1)


def points_in_the_plane(dice: Dice) -> Case:
    return (dice.numbers(dice.size(1, 6), 2),)


def points_and_dimensions(dice: Dice) -> Case:
    return dice.size(1, 10), dice.size(0, 7)


bowl = Exercise(
    lift,
    SAMPLES,
    hint="`X[:, 0]` is x₁ for every sample. `np.column_stack([X, z])` puts a column z beside X.",
    mistakes={
        "You return only the new feature. Keep x₁ and x₂ beside it.": lambda X: lift(X)[:, 2],
        "You square the sum. Square each coordinate first, then add.": (
            lambda X: np.column_stack([X, X.sum(axis=1) ** 2])
        ),
        "That is the distance from the origin. It would work too, but we want its square.": (
            lambda X: np.column_stack([X, np.linalg.norm(X, axis=1)])
        ),
        "Your samples are columns. Give each sample a row, with `np.column_stack`.": (
            lambda X: lift(X).T
        ),
    },
    random_case=points_in_the_plane,
)

quadratic = Exercise(
    phi,
    SAMPLES,
    hint="Name the columns `x1, x2 = X[:, 0], X[:, 1]`, and list the six features inside "
    "`np.column_stack([...])`. The constant has to be a column too: `np.ones(len(X))`.",
    mistakes={
        "The three factors √2 are missing.": (
            lambda X: quadratic_map(X) / [1, 1, ROOT_2, 1, ROOT_2, ROOT_2]
        ),
        "You multiply by 2 where √2 belongs.": (
            lambda X: quadratic_map(X) * [1, 1, ROOT_2, 1, ROOT_2, ROOT_2]
        ),
        "x₁x₂ needs a factor √2 too.": lambda X: quadratic_map(X) / [1, 1, ROOT_2, 1, 1, 1],
        "The features are right, but √2x₁x₂ belongs between the two squares.": (
            lambda X: quadratic_map(X)[:, [0, 1, 3, 2, 4, 5]]
        ),
        "The constant feature 1 is missing.": lambda X: quadratic_map(X)[:, 1:],
        "Your samples are columns. Give each sample a row, with `np.column_stack`.": (
            lambda X: quadratic_map(X).T
        ),
    },
    random_case=points_in_the_plane,
)

cover = Exercise(
    labellings,
    [(1, 1), (2, 2), (3, 2), (4, 3), (2, 5), (6, 1), (9, 4), (1, 0)],
    hint="Deal with `d == 0` and then with `m == 1`. In every other case the function calls "
    "itself twice, each time with m − 1.",
    mistakes={
        "That is the number of all labellings. Only some are separable.": lambda m, d: 2**m,
        "One point has two labellings, not one: −1 and +1.": lambda m, d: labellings(m, d) // 2,
        "You count one dimension too many. These hyperplanes have no b, so d = 0 gives 0.": (
            lambda m, d: labellings(m, d + 1)
        ),
        "Test `d == 0` before `m == 1`. With no dimensions, even one point cannot be labelled.": (
            labellings_in_wrong_order
        ),
    },
    random_case=points_and_dimensions,
)

quiz = Quiz(
    Question(
        "You train a linear SVM on φ(x) = (x₁, x₂, x₁² + x₂²). What is its boundary?",
        right="A plane in feature space, and usually a circle in input space",
        why="f is linear in φ(x), but quadratic in x.",
        wrong={
            "A curved surface in feature space, and usually a circle in input space": "The SVM "
            "is the same linear one as ever. All the bending is done by φ.",
            "A plane in feature space, and always a line in input space": "Only if the weight of "
            "x₁² + x₂² is 0.",
        },
    ),
    Question(
        "What does Cover's theorem say about m points in general position?",
        right="The more dimensions, the more of their labellings are separable",
        why="The share grows with d, until at d = m it takes in every labelling.",
        wrong={
            "Any extra feature makes more labellings separable": "A feature such as x₁ + x₂ adds "
            "nothing. The lifted points lie in a plane, so they are not in general position.",
            "The more dimensions, the lower the error on points that are held out": "The theorem "
            "is about the training samples only. It counts labels drawn by coin toss too.",
            "Half of their labellings are separable, whatever d is": "That is so only at m = 2d.",
        },
    ),
    Question(
        "A hyperplane separates your 50 samples, which have 200 features. What does that show?",
        right="Very little: random labels would separate too",
        why="In general position, every labelling of so few points is separable. Only held-out "
        "data can show that something was learned.",
        wrong={
            "The features carry information about the class": "They may, but 200 features of "
            "pure noise would have separated the samples as well.",
            "The classifier must be useless on fresh samples": "That does not follow either. "
            "Measure its held-out error.",
        },
    ),
)
