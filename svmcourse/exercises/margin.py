"""Exercises and quiz of lesson 01."""

import numpy as np

from svmlib.arrays import Labels, Matrix, Vector
from svmlib.primal import Line

from . import Case, Dice, Exercise, Question, Quiz

# The first line passes through a point.
POINTS = [
    (np.array([3.0, 4.0]), -5.0, np.array([[3.0, 4.0], [0.0, 0.0], [-1.0, 2.0], [1.0, 0.0]])),
    (np.array([0.0, -2.0]), 1.0, np.array([[1.0, 3.0], [4.0, -1.0], [2.0, 0.25]])),
    (np.array([1.0, 2.0, -2.0]), 0.5, np.array([[1.0, 1.0, 1.0], [0.0, -1.0, 2.0]])),
]
SEPARATED = [
    (np.array([2.0, 0.0]), -2.0, np.array([[3.0, 1.0], [-2.0, 0.0]]), np.array([1, -1])),
    (np.array([3.0, 4.0]), -5.0, np.array([[3.0, 4], [1, 0], [1, 2]]), np.array([1, -1, 1])),
    (np.array([1.0, 2.0, -2.0]), 0.5, np.array([[1.0, 1, 1], [0, -1, 2]]), np.array([1, -1])),
]
ONE_WRONG = np.array([0.0, 2.0]), 1.0, np.array([[1.0, 3], [4, -1], [0, 2]]), np.array([1, -1, -1])


def classify(w: Vector, b: float, X: Matrix) -> Labels:
    return np.where(X @ w + b >= 0, 1, -1)


def signed_distance(w: Vector, b: float, X: Matrix) -> Vector:
    return (X @ w + b) / np.linalg.norm(w)


def margin_width(w: Vector, b: float, X: Matrix, y: Labels) -> float:
    return 2 * np.min(y * (X @ w + b)) / np.linalg.norm(w)


def canonical(w: Vector, b: float, X: Matrix, y: Labels) -> Line:
    smallest = np.min(y * (X @ w + b))
    return w / smallest, b / smallest


def divided(w: Vector, b: float, by: float) -> Line:
    return w / by, b / by


def often_at(dice: Dice, yf: int) -> Case:
    """w, b, X and y. Half the time, b gives some sample exactly this y·f(x)."""
    w, b, X, y = dice.line_and_samples()
    k = dice.randint(len(X))
    return w, float(dice.choice([b, yf * y[k] - X[k] @ w])), X, y


def line_and_points(dice: Dice) -> Case:
    return often_at(dice, 0)[:3]


def separating_line(dice: Dice) -> Case:
    while True:
        w, b, X, _ = dice.line_and_samples()
        f = X @ w + b
        if f.all() and f.min() < 0 < f.max():
            return w, b, X, classify(w, b, X)


def any_line(dice: Dice) -> Case:
    """Few random lines separate their samples, so half of these are made to."""
    return separating_line(dice) if dice.randint(2) else dice.line_and_samples()


prediction = Exercise(
    classify,
    POINTS,
    hint="`X @ w + b` is f(x) for every row of X at once. Then use `np.where`, as in lesson 00.",
    mistakes={
        "A point on the boundary gets the label 0 from `np.sign`. It should get +1.": (
            lambda w, b, X: np.sign(X @ w + b)
        ),
        "A point on the boundary should get +1. Use `>=`.": lambda w, b, X: -classify(-w, -b, X),
        "The offset b is missing from f(x).": lambda w, b, X: classify(w, 0, X),
        "That is f(x) itself. Turn it into +1 or −1.": lambda w, b, X: X @ w + b,
        "Your labels are 1 and 0 (or True and False). The other class must be −1.": (
            lambda w, b, X: X @ w + b >= 0
        ),
    },
    random_case=line_and_points,
)

distance = Exercise(
    signed_distance,
    POINTS,
    hint="`X @ w + b` is f(x) for every row, and `np.linalg.norm(w)` is ‖w‖.",
    mistakes={
        "That is f(x). Divide it by ‖w‖ to get a distance.": lambda w, b, X: X @ w + b,
        "You divide by ‖w‖². Divide by the length itself, the square root of `w @ w`.": (
            lambda w, b, X: (X @ w + b) / (w @ w)
        ),
        "You have dropped the sign. It should say which side the point is on.": (
            lambda *given: abs(signed_distance(*given))
        ),
        "The offset b is missing from f(x).": lambda w, b, X: signed_distance(w, 0, X),
        "Only part of f(x) is divided by ‖w‖. Put brackets round `X @ w + b`.": (
            lambda w, b, X: X @ w + b / np.linalg.norm(w)
        ),
        "Your b is added after the division. It must be divided by ‖w‖ too.": (
            lambda w, b, X: signed_distance(w, 0, X) + b
        ),
    },
    random_case=line_and_points,
)

width = Exercise(
    margin_width,
    [*SEPARATED, ONE_WRONG],
    hint="Multiply each signed distance by its label, take `np.min` of them, and double it.",
    mistakes={
        "That is the room on one side. The band reaches as far on the other, so double it.": (
            lambda *given: margin_width(*given) / 2
        ),
        "You use f(x) as if it were a distance. Divide by ‖w‖.": (
            lambda w, *rest: margin_width(w, *rest) * np.linalg.norm(w)
        ),
        "With `abs`, a sample on the wrong side looks fine. Multiply by the label instead.": (
            lambda w, b, X, y: 2 * abs(signed_distance(w, b, X)).min()
        ),
        "The labels are missing, so every sample of class −1 counts as negative room.": (
            lambda w, b, X, y: 2 * signed_distance(w, b, X).min()
        ),
        "That is the gap between the classes. The band reaches equally far on both sides of the "
        "line, so only the closest sample counts.": lambda w, b, X, y: sum(
            (y * signed_distance(w, b, X))[y == side].min() for side in (-1, 1)
        ),
        "2/‖w‖ is the width only for one special scale of w and b. Measure the distances.": (
            lambda w, *_: 2 / np.linalg.norm(w)
        ),
    },
    random_case=any_line,
)

scale = Exercise(
    canonical,
    SEPARATED,
    hint="Find the smallest of `y * (X @ w + b)`. What must you divide by to turn it into 1?",
    mistakes={
        "You scale w but not b, which moves the boundary. Scale both.": (
            lambda w, b, X, y: (canonical(w, b, X, y)[0], b)
        ),
        "That makes ‖w‖ = 1. We want the smallest y·f(x) to be 1.": (
            lambda w, b, X, y: divided(w, b, float(np.linalg.norm(w)))
        ),
        "You multiply by the smallest y·f(x). Divide by it.": (
            lambda w, b, X, y: divided(w, b, 1 / np.min(y * (X @ w + b)))
        ),
        "You divide by the smallest distance. Divide by the smallest y·f(x), without ‖w‖.": (
            lambda w, b, X, y: divided(w, b, margin_width(w, b, X, y) / 2)
        ),
        "The labels are missing. Take the smallest y·f(x), not the smallest f(x).": (
            lambda w, b, X, y: divided(w, b, np.min(X @ w + b))
        ),
    },
    random_case=separating_line,
)

quiz = Quiz(
    Question(
        "A line has w = (3, 4). At some point x, f(x) = −10. Where is x?",
        right="At distance 2 from the line, on the side of class −1",
        why="The signed distance is f(x)/‖w‖ = −10/5.",
        wrong={
            "At distance 10 from the line, on the side of class −1": "f(x) is a distance only "
            "when ‖w‖ = 1. Here ‖w‖ = 5.",
            "At distance 0.4 from the line, on the side of class −1": "That divides by ‖w‖² = 25. "
            "Divide by ‖w‖ = 5.",
            "At distance 2 from the line, on the side that w points to": "w points to where f is "
            "positive.",
        },
    ),
    Question(
        "You double both w and b of a separating line. What happens to its margin?",
        right="It stays, because the line is the same",
        why="f(x) and ‖w‖ both double, so f(x)/‖w‖ does not change.",
        wrong={
            "It halves, because the width is 2/‖w‖": "That formula holds only in canonical form, "
            "where the closest samples have y·f(x) = 1. Doubling leaves that form.",
            "It doubles, because every y·f(x) doubles": "‖w‖ doubles too, and the distance is "
            "their ratio.",
        },
    ),
    Question(
        "Where are the support vectors of the widest margin?",
        right="On the edges of the margin",
        why="They touch the band and hold it in place. Samples further out have no say.",
        wrong={
            "On the boundary, where f(x) = 0": "The boundary runs down the middle of the empty "
            "band. No sample is on it.",
            "At the centres of the two classes": "A sample deep inside its class can be deleted, "
            "and the margin does not move.",
            "As far from the boundary as possible": "Those samples matter least. The width is set "
            "by the closest ones.",
        },
    ),
)
