"""Exercises and quiz of lesson 02."""

import numpy as np

from svmlib import primal
from svmlib.arrays import Labels, Vector

from . import Case, Dice, Exercise, Question, Quiz
from .margin import often_at

# The first line has a sample beyond its margin, one right on it, one inside, and a wrong one.
FOUR = np.array([[3.0, 1.0], [1.0, 2.0], [0.5, -1.0], [2.0, 4.0]]), np.array([1, 1, 1, -1])
THREE = np.array([[1.0, 0.0, 2.0], [-1.0, 1.0, 0.0], [0.0, 3.0, 1.0]]), np.array([-1, -1, 1])
LINES = [
    (np.array([1.0, 0.0]), 0.0, *FOUR),
    (np.array([2.0, -1.0]), -0.5, *FOUR),
    (np.array([0.5, 1.0, -1.0]), -0.25, *THREE),
]


def widest_in_1d(x: Vector, y: Labels) -> tuple[float, float]:
    low, high = x[y == -1].max(), x[y == +1].min()
    w = 2 / (high - low)
    return w, 1 - w * high


def crossing(w: float, at: float) -> tuple[float, float]:
    """The f with this slope that is 0 at this x."""
    return w, -w * at


def inner(x: Vector, y: Labels) -> tuple[float, float]:
    """The gap between the classes, and its middle."""
    w, b = widest_in_1d(x, y)
    return 2 / w, -b / w


def pulled(X: Vector, pull: Vector) -> primal.Line:
    return -pull @ X, -pull.sum()


def left_and_right(dice: Dice) -> Case:
    y = dice.signs(dice.size(2, 7))
    return dice.number(-4, 4) + y * dice.numbers(len(y), low=0.25), y


def often_at_the_kink(dice: Dice) -> Case:
    """No f(x) is 0, so that "on the wrong side" is the same mistake with `<` as with `<=`."""
    while True:
        w, b, X, y = often_at(dice, 1)
        if (X @ w + b).all():
            return w, b, X, y


corner = Exercise(
    widest_in_1d,
    [
        (np.array([0.0, 1.0, 5.0, 8.0]), np.array([-1, -1, 1, 1])),
        (np.array([2.5, -3.0, 2.0, 4.0, 0.0]), np.array([1, -1, -1, 1, -1])),
        (np.array([-4.0, -1.0]), np.array([-1, 1])),
    ],
    hint="The two inner samples are `low = x[y == -1].max()` and `high = x[y == +1].min()`. "
    "Subtract w·low + b = −1 from w·high + b = +1 to get w. Then either equation gives b.",
    mistakes={
        "Across the gap f climbs from −1 to +1, which is 2. So w is 2 / gap, not 1 / gap.": (
            lambda x, y: tuple(part / 2 for part in widest_in_1d(x, y))
        ),
        "Your b is the position of the boundary. The boundary is where w·x + b = 0, so b is −w "
        "times that position.": lambda x, y: (widest_in_1d(x, y)[0], inner(x, y)[1]),
        "Your b has the wrong sign. Check that w·x + b is +1 at the inner sample of class +1.": (
            lambda x, y: crossing(widest_in_1d(x, y)[0], -inner(x, y)[1])
        ),
        "You rely on the order of the samples. Find the inner ones with `max` and `min`.": (
            lambda x, y: widest_in_1d(np.array([x[y < 0][-1], x[y > 0][0]]), np.array([-1, 1]))
        ),
        "You use the outermost samples. The two that face each other across the gap decide.": (
            lambda x, y: widest_in_1d(np.array([x.min(), x.max()]), np.array([-1, 1]))
        ),
    },
    random_case=left_and_right,
)

violation = Exercise(
    primal.hinge,
    LINES,
    hint="`y * (X @ w + b)` is every y·f(x). `np.maximum(0, v)` cuts off each entry of v at 0. "
    "(`np.max` does something else: it finds the largest entry.)",
    mistakes={
        "Samples beyond the margin get a negative violation. Cut it off at 0.": (
            lambda w, b, X, y: 1 - y * (X @ w + b)
        ),
        "The label is missing. The constraint is about y·f(x), not f(x).": (
            lambda w, b, X, y: primal.hinge(w, b, X, abs(y))
        ),
        "You measure from the boundary. The constraint asks for y·f(x) ≥ 1, so measure from 1.": (
            lambda w, b, X, y: np.maximum(0, -y * (X @ w + b))
        ),
        "That is the total. Return one violation for each sample.": (
            lambda *line: primal.hinge(*line).sum()
        ),
        "The offset b is missing from f(x).": lambda w, b, X, y: primal.hinge(w, 0, X, y),
    },
    random_case=Dice.line_and_samples,
)

subgradient = Exercise(
    primal.hinge_subgradient,
    [*LINES, (np.array([0.0, 2.0, 0.0]), -4.0, *THREE)],  # the last has no violator
    hint="`violates = y * (X @ w + b) < 1` picks the violators. Then `y[violates] @ X[violates]` "
    "is Σyᵢxᵢ over them. Mind the signs.",
    mistakes={
        "The signs are wrong. The violation is 1 − y·f(x), so its slopes are −yx and −y.": (
            lambda *line: tuple(-part for part in primal.hinge_subgradient(*line))
        ),
        "You sum over all samples. Those with y·f(x) ≥ 1 have slope 0.": (
            lambda w, b, X, y: pulled(X, y)
        ),
        "You count only samples on the wrong side. Every sample with y·f(x) < 1 is a violator.": (
            lambda w, b, X, y: pulled(X, y * (y * (X @ w + b) < 0))
        ),
        "You count a sample with y·f(x) = 1 as a violator. That is a valid subgradient too, but "
        "we agreed on slope 0 at the kink: use `<`.": (
            lambda w, b, X, y: pulled(X, y * (y * (X @ w + b) <= 1))
        ),
        "You add w, the slope of ½‖w‖². Here we want the slope of the violations alone.": (
            lambda w, *rest: ((right := primal.hinge_subgradient(w, *rest))[0] + w, right[1])
        ),
        "With no violator your `dw` is the number 0, but it should be a vector of zeros. Start "
        "your sum from `np.zeros(len(w))`.": lambda *line: (
            primal.hinge_subgradient(*line) if primal.hinge(*line).any() else (0, 0)
        ),
        "You average over the samples. Add their slopes up.": (
            lambda w, b, X, y: tuple(part / len(X) for part in primal.hinge_subgradient(w, b, X, y))
        ),
    },
    random_case=often_at_the_kink,
)

quiz = Quiz(
    Question(
        "Why does the SVM minimise ½‖w‖²?",
        right="The shortest feasible w has the widest margin",
        why="At the optimum the width is 2/‖w‖. The square and the ½ only make the slope simple.",
        wrong={
            "A short w makes fewer training errors": "The constraints see to the training "
            "samples. Every feasible line classifies them all correctly.",
            "Shrinking w and b together widens the margin of any line": "Scaling changes neither "
            "the line nor its margin. The constraints fix the scale, and then ‖w‖ compares lines.",
        },
    ),
    Question(
        "A sample has y·f(x) = 0.3 and is in the minibatch. What does it do in this step of SGD?",
        right="It pulls w towards y·x, and b towards y",
        why="It is a violator, with slopes −yx and −y, and the step goes against the slope.",
        wrong={
            "Nothing, because it is classified correctly": "It is on the correct side, but inside "
            "the margin. Its violation is 0.7.",
            "It pulls, but less hard than if y·f(x) were −5": "The violation is a straight ramp. "
            "Its slope is the same however far up the sample is.",
        },
    ),
    Question(
        "The gap between two classes shrinks to a tenth. What happens to the hard margin's ‖w‖?",
        right="It grows tenfold",
        why="f must still climb from −1 to +1 across the gap, so ‖w‖ = 2/gap.",
        wrong={
            "It shrinks to a tenth": "The width does. The width is 2/‖w‖, so ‖w‖ grows.",
            "It grows a hundredfold": "That is what the objective ½‖w‖² does.",
            "It stays the same, and only b changes": "b slides the margin. Only ‖w‖ sets its "
            "width.",
        },
    ),
)
