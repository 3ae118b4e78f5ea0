"""Exercises and quiz of lesson 05."""

from typing import Any

import numpy as np

from svmlib import primal
from svmlib.arrays import Matrix, Vector

from . import Case, Dice, Exercise, Question, Quiz
from .hard_margin_primal import often_at_the_kink
from .margin import often_at

# Each line has samples beyond its margin, inside it and on the wrong side, but none right on it.
SMALL = np.array([[2.0, 0.0], [0.5, 1.0], [1.0, 1.0]]), np.array([1, 1, -1])
LARGE = (
    np.array([[1.0, 2.0], [-1.0, 0.5], [0.0, 0.2], [3.0, -1.0], [0.5, 0.5]]),
    np.array([-1, -1, 1, 1, 1]),
)
LINES = [
    (np.array([1.0, 0.0]), 0.0, *SMALL),
    (np.array([2.0, -1.0]), 0.25, *SMALL),
    (np.array([0.5, -1.5]), -0.4, *LARGE),
]
# One sample right on its margin, one right on the boundary, and one inside.
EDGES = np.array([0.5, 0.0]), 0.0, np.array([[2.0, 0], [0, 1], [-1, 1]]), np.array([1, 1, -1])
PRICED = [(*line, C) for line, C in zip(LINES, (2.0, 0.5, 10.0), strict=True)]


def count_cases(w: Vector, b: float, X: Matrix, y: Vector) -> tuple[Any, ...]:
    xi = np.maximum(0, 1 - y * (X @ w + b))
    return np.sum(xi == 0), np.sum((xi > 0) & (xi <= 1)), np.sum(xi > 1)


def minibatch_gradient(
    w: Vector, b: float, X: Matrix, y: Vector, C: float, m: int
) -> tuple[Vector, float]:
    violates = y * (X @ w + b) < 1
    weight = C * m / len(X)  # the minibatch stands in for all m samples
    return w - weight * y[violates] @ X[violates], -weight * y[violates].sum()


def tally(xi: Vector) -> tuple[Any, ...]:
    return np.sum(xi <= 0), np.sum((xi > 0) & (xi <= 1)), np.sum(xi > 1)


def step(own: Vector, weight: float, slope: primal.Line) -> primal.Line:
    return own + weight * slope[0], weight * slope[1]


def often_on_an_edge(dice: Dice) -> Case:
    return often_at(dice, dice.size(0, 1))


def priced_line(dice: Dice) -> Case:
    return *dice.line_and_samples(), dice.positive()


def minibatch(dice: Dice) -> Case:
    w, b, X, y = often_at_the_kink(dice)
    n = dice.size(1, len(X))
    return w, b, X[:n], y[:n], dice.positive(), dice.size(n, 20)


cases = Exercise(
    count_cases,
    [*LINES, EDGES],
    hint="Compute `xi` for all samples at once. `np.sum(xi > 1)` counts where a condition holds; "
    "join two conditions with `&`, each in brackets.",
    mistakes={
        "You count every sample with ξ > 0 as misclassified. Up to ξ = 1 it is still on the "
        "correct side.": lambda *line: (tally(xi := primal.hinge(*line))[0], 0, np.sum(xi > 0)),
        "Your middle count takes in the misclassified samples too. It needs ξ ≤ 1 as well as "
        "ξ > 0.": lambda *line: (
            np.sum((xi := primal.hinge(*line)) == 0),
            sum(xi > 0),
            sum(xi > 1),
        ),
        "A sample with ξ = 1 is on the boundary, not beyond it. It belongs in the middle count.": (
            lambda *line: tally(1.000001 * primal.hinge(*line))
        ),
        "A sample right on its margin, with y·f(x) = 1, needs no slack.": (
            lambda w, b, X, y: tally(1 - 0.999999 * y * (X @ w + b))
        ),
        "Your slack ignores the label. It is 1 − y·f(x), not 1 − f(x).": (
            lambda w, b, X, y: tally(1 - (X @ w + b))
        ),
        "Your slack goes negative beyond the margin, so it is never exactly 0. Cut it off with "
        "`np.maximum(0, …)`.": lambda w, b, X, y: (
            np.sum(y * (X @ w + b) == 1),
            *count_cases(w, b, X, y)[1:],
        ),
    },
    random_case=often_on_an_edge,
)

objective = Exercise(
    primal.objective,
    PRICED,
    hint="`w @ w` is ‖w‖², and `hinge(w, b, X, y)` is every sample's slack. "
    "The result is one number.",
    mistakes={
        "The ½ in ½‖w‖² is missing.": lambda w, *rest: primal.objective(w, *rest) + w @ w / 2,
        "You use ‖w‖ where ‖w‖² belongs.": (
            lambda w, *rest: primal.objective(w, *rest) + (np.linalg.norm(w) - w @ w) / 2
        ),
        "You average the slacks. The objective adds them up.": (
            lambda w, b, X, y, C: primal.objective(w, b, X, y, C / len(X))
        ),
        "You add ½b². Only w is in the regulariser.": (
            lambda w, b, *rest: primal.objective(w, b, *rest) + b**2 / 2
        ),
        "C is missing. It multiplies the sum of the slacks.": (
            lambda w, b, X, y, C: primal.objective(w, b, X, y, 1)
        ),
        "C is on the wrong term. It prices the slack, not ½‖w‖².": (
            lambda w, b, X, y, C: C * primal.objective(w, b, X, y, 1 / C)
        ),
        "Samples beyond the margin earn a refund in your sum. Slack is never negative.": (
            lambda w, b, X, y, C: w @ w / 2 + C * np.sum(1 - y * (X @ w + b))
        ),
    },
    random_case=priced_line,
)

gradient = Exercise(
    minibatch_gradient,
    [(*priced, m) for priced, m in zip(PRICED, (6, 30, 20), strict=True)],
    hint="`violates = y * (X @ w + b) < 1` picks the violators. Then `y[violates] @ X[violates]` "
    "is Σyᵢxᵢ over them, and `len(X)` is the size of the minibatch.",
    mistakes={
        "The slope of ½‖w‖² is missing. Add w.": lambda w, b, X, y, C, m: step(
            0 * w, C * m / len(X), primal.hinge_subgradient(w, b, X, y)
        ),
        "The minibatch has to stand in for all m samples: multiply its sums by m / len(X).": (
            lambda w, b, X, y, C, m: minibatch_gradient(w, b, X, y, C, len(X))
        ),
        "You scale w by m / len(X) too. Only the sums over the minibatch need that.": (
            lambda w, b, X, y, C, m: step(
                w * m / len(X), C * m / len(X), primal.hinge_subgradient(w, b, X, y)
            )
        ),
        "C is missing from the weight of the violators.": (
            lambda w, b, X, y, C, m: minibatch_gradient(w, b, X, y, 1, m)
        ),
        "The sums have the wrong sign. A violator's slope is −yᵢxᵢ in w and −yᵢ in b.": (
            lambda w, b, X, y, C, m: minibatch_gradient(w, b, X, y, -C, m)
        ),
        "You count only misclassified samples. Every sample with y·f(x) < 1 violates the margin.": (
            lambda w, b, X, y, C, m: step(
                w, C * m / len(X), primal.hinge_subgradient(1e9 * w, 1e9 * b, X, y)
            )
        ),
        "A sample right on its margin, with y·f(x) = 1, is not a violator. Use `<`.": (
            lambda w, b, X, y, C, m: step(
                w, C * m / len(X), primal.hinge_subgradient(0.999999 * w, 0.999999 * b, X, y)
            )
        ),
        "You add b to its own slope. Only w is in ½‖w‖², so b is not penalised.": (
            lambda w, b, *rest: ((right := minibatch_gradient(w, b, *rest))[0], right[1] + b)
        ),
    },
    random_case=minibatch,
)

quiz = Quiz(
    Question(
        "A training sample has slack ξ = 0.4. Where is it?",
        right="Inside the margin, but correct",
        why="Its y·f(x) is 1 − 0.4 = 0.6: positive, but short of 1.",
        wrong={
            "On the wrong side of the boundary": "That takes y·f(x) < 0, which is ξ > 1.",
            "Exactly on the margin": "On the margin y·f(x) = 1, so no slack is needed.",
            "At distance 0.4 from the boundary": "Slack is measured from the margin, and in units "
            "of f. The distance to the boundary is 0.6/‖w‖.",
        },
    ),
    Question(
        "You raise C on data whose classes overlap. What happens?",
        right="The margin narrows, or stays as it is",
        why="Slack has become dearer, so the SVM gives up width to use less of it.",
        wrong={
            "The margin widens, because the model is regularised more": "C multiplies the loss. "
            "The regulariser is ½‖w‖², and a larger C makes it count for less.",
            "The held-out error must fall": "Nothing promises that. In the sweep it rose a little "
            "on the noisiest set.",
            "With C large enough, all slack disappears": "No line separates overlapping classes, "
            "so some slack remains at any price.",
        },
    ),
    Question(
        "Which samples cost something in the soft-margin objective?",
        right="Those that fall short of their margin",
        why="They lie inside the margin or on the wrong side: y·f(x) < 1.",
        wrong={
            "Only those on the wrong side": "That is the error count. The hinge loss starts "
            "earlier, at the margin.",
            "All of them, by their distance from the boundary": "Beyond the margin the hinge loss "
            "is 0, however far away the sample is.",
        },
    ),
)
