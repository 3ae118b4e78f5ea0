"""Exercises and quiz of lesson 06."""

import numpy as np

from svmlib.arrays import Labels, Matrix, Vector

from . import Case, Dice, Exercise, Question, Quiz
from .svm_dual import across


def three_cases(alpha: Vector, C: float) -> tuple[Labels, Labels, Labels]:
    return alpha == 0, (alpha > 0) & (alpha < C), alpha == C


def obeys_kkt(alpha: Vector, yf: Vector, C: float) -> Labels:
    inside, beyond = yf < 0.999, yf > 1.001
    return ~(inside & (alpha < C)) & ~(beyond & (alpha > 0))


def b_from_free(alpha: Vector, K: Matrix, y: Vector, C: float) -> float:
    free = (alpha > 0) & (alpha < C)
    return (y[free] - K[free] @ (alpha * y)).mean()


def mean_b(chosen: Labels, alpha: Vector, K: Matrix, y: Vector) -> float:
    return (y - K @ (alpha * y))[chosen].mean()


def on_a_line(alpha: list[float], x: list[float], y: list[int], C: float) -> tuple:
    return np.array(alpha, dtype=float), np.outer(x, x).astype(float), np.array(y), C


def feasible(dice: Dice) -> Case:
    """α, y and C. Sometimes C is raised, since otherwise some α nearly always reaches it."""
    y, C = dice.signs(dice.size(2, 6)), dice.positive(2)
    return dice.multipliers(y, C), y, C if dice.randint(4) else C + 1


def in_the_box(dice: Dice) -> Case:
    alpha, _, C = feasible(dice)
    return alpha, C


def solvers_answer(dice: Dice) -> Case:
    """No yf is 0.999: there, rounding would fail a reader who tests `abs(yf - 1) <= 0.001`."""
    alpha, C = in_the_box(dice)
    near = dice.choice([0.998, 0.9992, 1, 1.0008, 1.001, 1.002], len(alpha))
    return alpha, np.where(dice.randint(2, size=len(alpha)), near, dice.numbers(len(alpha))), C


def soft_solution(dice: Dice) -> Case:
    """α solves the dual exactly, so that any free support vector gives the same b as their mean."""
    while True:
        alpha, y, C = feasible(dice)
        zero, free, bounded = three_cases(alpha, C)
        off = dice.randint(4, size=len(y)) / 2
        yf = 1 + off * zero - off * bounded
        if free.any() and alpha @ yf in (0.5, 1, 2, 4):  # ‖w‖², by which K is divided
            break
    # The samples have one feature along w, and one across it that adds nothing to Σαyx.
    along, aside = y * yf - dice.size(-4, 4) / 2, across(dice, alpha * y)
    return alpha, np.outer(along, along) / (alpha @ yf) + np.outer(aside, aside), y, C


# Each α solves its dual, and has samples in all three cases.
SOLVED = [
    on_a_line([0, 0.25, 1, 0.25, 1], [0, 1, 2, 3, 2.5], [-1, -1, -1, 1, 1], 1.0),
    on_a_line([2, 0, 0.25, 0.25, 2, 0], [-3, -6, -4, -2, -2.75, 1], [1, 1, 1, -1, -1, -1], 2.0),
    on_a_line([0, 3, 4, 4, 3], [-2, 0, 0.75, 0.5, 1], [-1, -1, -1, 1, 1], 4.0),
]

cases = Exercise(
    three_cases,
    [
        (np.array([0, 0.3, 1.0]), 1.0),
        (np.array([5.0, 1, 0, 0, 2.5]), 5.0),
        (np.array([0.1, 0.1, 0.04, 0]), 0.1),
    ],
    hint="`alpha == 0` is one such array. Join two comparisons with `&`, each in brackets.",
    mistakes={
        "Your free samples take in the bounded ones. Free needs α < C as well as α > 0.": (
            lambda alpha, C: (alpha == 0, alpha > 0, alpha == C)
        ),
        "Your free samples take in those with α = 0. Free needs α > 0 as well as α < C.": (
            lambda alpha, C: (alpha == 0, alpha < C, alpha == C)
        ),
        "You return the multipliers themselves. Return the True/False arrays that pick them.": (
            lambda alpha, C: tuple(alpha[case] for case in three_cases(alpha, C))
        ),
        "No α is ever above C. A bounded one equals C.": (
            lambda alpha, C: (*three_cases(alpha, C)[:2], alpha > C)
        ),
    },
    random_case=in_the_box,
)

conditions = Exercise(
    obeys_kkt,
    [
        (np.array([0, 0, 0.0]), np.array([2, 1, 0.5]), 1.0),
        (np.array([0.5, 0.5, 1, 1.5]), np.array([2, 1, 0.5, 1]), 2.0),
        (np.array([3, 3, 3, 3.0]), np.array([2, 1, 0.5, -1]), 3.0),
        (np.array([0, 0.2, 0.2, 0.5]), np.array([0.9999, 0.9999, 1.0001, 1.0001]), 0.5),
    ],
    hint="A sample can fail in two ways: `yf < 0.999` although α < C, or `yf > 1.001` although "
    "α > 0. On arrays, `&` is and, `|` is or, and `~` is not.",
    mistakes={
        "Allow for rounding: count y·f(x) from 0.999 to 1.001 as on the margin.": (
            lambda alpha, yf, C: ((yf >= 1) | (alpha == C)) & ((yf <= 1) | (alpha == 0))
        ),
        "The ends count too: a sample with y·f(x) = 1.001 is still on the margin.": (
            lambda alpha, yf, C: obeys_kkt(alpha, yf + 1e-9, C)
        ),
        "You return True for the samples that fail. Turn it round with `~`.": (
            lambda *sample: ~obeys_kkt(*sample)
        ),
        "Those are the conditions of the hard margin. With α = C a sample may be inside the "
        "margin.": lambda alpha, yf, C: obeys_kkt(alpha, yf, np.inf),
        "You turn down a sample on the margin with α = 0 or α = C. There, any α from 0 to C is "
        "fine.": lambda alpha, yf, C: (
            obeys_kkt(alpha, yf, C) & ((abs(yf - 1) > 0.001) | three_cases(alpha, C)[1])
        ),
        "You let a sample beyond the margin push. There, α must be 0.": (
            lambda alpha, yf, C: (yf >= 0.999) | (alpha == C)
        ),
    },
    random_case=solvers_answer,
)

offset = Exercise(
    b_from_free,
    SOLVED,
    hint="`K @ (alpha * y)` is ⟨w, xᵢ⟩ for every sample. Subtract it from `y`, and take the mean "
    "over the samples with 0 < α < C.",
    mistakes={
        "Your b averages over bounded support vectors too. They need not be on the margin: leave "
        "out α = C.": lambda alpha, K, y, C: mean_b(alpha > 0, alpha, K, y),
        "Your b averages over samples with α = 0 too. They need not be on the margin.": (
            lambda alpha, K, y, C: mean_b(alpha < C, alpha, K, y)
        ),
        "Your b averages over all samples. Only the free ones are sure to be on the margin.": (
            lambda alpha, K, y, C: mean_b(alpha >= 0, alpha, K, y)
        ),
        "You leave the bounded support vectors out of w as well. The sum over j takes in all "
        "samples; only the mean is over the free ones.": (
            lambda alpha, K, y, C: b_from_free(alpha * (alpha < C), K, y, C)
        ),
        "The sign is wrong: b = yᵢ − ⟨w, xᵢ⟩.": lambda *solved: -b_from_free(*solved),
        "The labels are missing from the sum. It is Σⱼ αⱼyⱼKᵢⱼ.": (
            lambda alpha, K, y, C: b_from_free(alpha, K * y, y, C)
        ),
    },
    random_case=soft_solution,
)

quiz = Quiz(
    Question(
        "A sample has α = C. What do you know about it?",
        right="It is not beyond its margin",
        why="α = C says only y·f(x) ≤ 1: on the margin, inside it, or on the wrong side.",
        wrong={
            "It is misclassified": "It may be. But a sample inside the margin on the correct side "
            "has α = C too.",
            "It lies exactly on its margin": "That is certain only for 0 < α < C.",
            "It is not a support vector": "Every sample with α > 0 is one.",
        },
    ),
    Question(
        "A misclassified sample is moved a little further into the wrong class. What happens to "
        "its α?",
        right="It stays at C",
        why="Every sample with slack has α = C, however much slack it has.",
        wrong={
            "It grows with the slack": "The sample's loss grows. Its multiplier is at the cap "
            "already.",
            "It drops to 0, because the SVM gives up on it": "The SVM stops pushing harder, but it "
            "does not stop pushing. α = 0 needs y·f(x) ≥ 1.",
        },
    ),
    Question(
        "The largest α of a hard margin is 8. How do the soft margins at C = 10 and C = 1000 "
        "compare?",
        right="Both are the same as the hard margin",
        why="The hard margin's α fits under both caps, so it solves both duals.",
        wrong={
            "The one at C = 1000 is narrower": "A higher cap changes nothing if no multiplier "
            "reaches the lower one.",
            "The same line, but α is 100 times as large at C = 1000": "C limits α; it does not "
            "scale it. A larger α would give a larger w.",
        },
    ),
)
