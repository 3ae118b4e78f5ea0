"""Exercises and quiz of lesson 03."""

import numpy as np

from svmlib.arrays import Matrix, Vector

from . import Case, Dice, Exercise, Question, Quiz


def lagrangian(x: float, alpha: float, c: float) -> float:
    return x**2 + alpha * (c - x)


def dual_function(alpha: float, c: float) -> float:
    x = alpha / 2  # the best reply to this price
    return x**2 + alpha * (c - x)


def kkt(x: float, alpha: float, c: float) -> tuple[bool, bool, bool, bool]:
    return 2 * x - alpha == 0, x >= c, alpha >= 0, alpha * (c - x) == 0


def adjust_prices(alpha: Vector, A: Matrix, c: Vector, rate: float) -> Vector:
    x = alpha @ A / 2  # the best reply to these prices
    return np.maximum(0, alpha + rate * (c - A @ x))


def shortfalls(alpha: Vector, A: Matrix, c: Vector) -> Vector:
    return c - A @ (alpha @ A / 2)


def kkt_but(index: int, verdict: bool, *pair: float) -> tuple[bool, ...]:
    return tuple(verdict if i == index else right for i, right in enumerate(kkt(*pair)))


def price_and_wall(dice: Dice) -> Case:
    return dice.number(0, 4), dice.number()


def place_price_and_wall(dice: Dice) -> Case:
    return dice.number(), *price_and_wall(dice)


def candidate(dice: Dice) -> Case:
    """Whole numbers, as the lesson promises. Each equality often holds exactly."""
    x, alpha, c = (float(dice.size(-3, 3)) for _ in range(3))
    return x, float(dice.choice([alpha, alpha, 2 * x, 0])), float(dice.choice([c, c, x]))


def priced_walls(dice: Dice) -> Case:
    m, d = dice.size(1, 5), dice.size(1, 4)
    A = dice.numbers(m, d, low=-1.5, high=1.5)
    return dice.numbers(m, low=0, high=2), A, dice.numbers(m), dice.positive(1.5)


bill = Exercise(
    lagrangian,
    [(0.0, 2.0, 1.0), (3.0, 1.0, 1.0), (-0.5, 3.0, 2.0)],
    hint="The cost is `x**2`, and the shortfall is `c - x`. Each unit of shortfall costs `alpha`.",
    mistakes={
        "The sign is the wrong way round: you pay a reward for breaking the constraint. The "
        "shortfall is c − x.": lambda x, alpha, c: lagrangian(x, -alpha, c),
        "You cut the shortfall off at 0, as in lesson 02. The Lagrangian does not: room to spare "
        "earns a refund.": lambda x, alpha, c: x**2 + alpha * max(0, c - x),
        "Your wall is always at 1. Use c.": lambda x, alpha, c: lagrangian(x, alpha, 1),
        "That is only the fine. Add the cost x².": lambda x, alpha, c: alpha * (c - x),
    },
    random_case=place_price_and_wall,
)

dual = Exercise(
    dual_function,
    [(1.0, 1.0), (4.0, 1.0), (3.0, -0.5), (0.5, 2.0)],
    hint="The best reply is `x = alpha / 2`. Put it into x² + α(c − x).",
    mistakes={
        "That is the best reply x. Q is the value of L there.": lambda alpha, c: alpha / 2,
        "That is only the cost x² of the best reply. Add its fine.": lambda alpha, c: alpha**2 / 4,
        "Your wall is always at 1. Use c.": lambda alpha, c: dual_function(alpha, 1),
        "The slope of x² is 2x, so the best reply is α/2, not α.": (
            lambda alpha, c: lagrangian(alpha, alpha, c)
        ),
        "Check the sign of α²/4: the fine takes away α²/2, which is more than the cost adds.": (
            lambda alpha, c: alpha * c + alpha**2 / 4
        ),
    },
    random_case=price_and_wall,
)

conditions = Exercise(
    kkt,
    [
        (1.0, 2.0, 1.0),
        (0.0, 0.0, 1.0),
        (2.0, 4.0, 1.0),
        (-1.0, -2.0, -1.0),
        (0.0, 0.0, -1.0),
        (1.0, 1.0, 1.0),
        (0.0, 0.0, 0.0),
    ],
    hint="Four comparisons, separated by commas. The first is `2 * x - alpha == 0`.",
    mistakes={
        "Stationarity is about the slope of L, which is 2x − α, not the slope of the cost alone.": (
            lambda x, alpha, c: kkt_but(0, x == 0, x, alpha, c)
        ),
        "Standing right at the wall is allowed: x ≥ c, not x > c.": (
            lambda x, alpha, c: kkt_but(1, x > c, x, alpha, c)
        ),
        "A price of 0 is allowed: α ≥ 0, not α > 0.": (
            lambda x, alpha, c: kkt_but(2, alpha > 0, x, alpha, c)
        ),
        "Complementary slackness does not force x to the wall. It also holds when α = 0.": (
            lambda x, alpha, c: kkt_but(3, x == c, x, alpha, c)
        ),
        "Complementary slackness asks for at least one zero. Both α and c − x may be 0.": (
            lambda x, alpha, c: kkt_but(3, (alpha == 0) != (x == c), x, alpha, c)
        ),
    },
    random_case=candidate,
)

WALLS = np.array([[1.0, 0.0], [1.0, 2.0], [0.0, 1.0]]), np.array([1.0, 4.0, 0.5])

prices = Exercise(
    adjust_prices,
    [
        (np.array([1.0]), np.array([[1.0]]), np.array([1.0]), 0.5),
        (np.array([1.0, 2.0, 0.1]), *WALLS, 0.2),
        (np.array([0.0, 3.0]), np.array([[1.0, -1.0], [2.0, 0.5]]), np.array([4.0, -1.0]), 1.0),
    ],
    hint="`alpha @ A` is Σαᵢaᵢ, and `c - A @ x` holds every shortfall. "
    "`np.maximum(0, …)` keeps each price from going negative.",
    mistakes={
        "One of your prices goes negative. Cut them off with `np.maximum(0, …)`.": (
            lambda alpha, A, c, rate: alpha + rate * shortfalls(alpha, A, c)
        ),
        "You walk downhill. The dual is maximised: a shortfall must raise its price.": (
            lambda alpha, A, c, rate: adjust_prices(alpha, A, c, -rate)
        ),
        "You cut off the shortfall, so a price can never fall. Cut off the new price instead.": (
            lambda alpha, A, c, rate: alpha + rate * np.maximum(0, shortfalls(alpha, A, c))
        ),
        "The ½ in the best reply x = ½Σαᵢaᵢ is missing.": (
            lambda alpha, A, c, rate: adjust_prices(alpha, np.sqrt(2) * A, c, rate)
        ),
        "The step size `rate` is missing.": lambda alpha, A, c, rate: adjust_prices(alpha, A, c, 1),
    },
    random_case=priced_walls,
)

quiz = Quiz(
    Question(
        "You find an allowed x that costs 7, and prices α ≥ 0 with Q(α) = 5. What do you know?",
        right="The lowest allowed cost lies between 5 and 7",
        why="Your x shows that 7 can be had. By weak duality nothing allowed costs less than 5.",
        wrong={
            "The lowest allowed cost is 5": "Only if your α is the best one, and strong duality "
            "holds. Another α may give a higher bound.",
            "Strong duality fails for this problem": "The gap may be only because your x or your α "
            "is not the best. Strong duality speaks of the best of each.",
            "Nothing, unless I also know that the problem is convex": "Weak duality holds for "
            "every problem.",
        },
    ),
    Question(
        "At the solution, a constraint holds with room to spare. What is its multiplier?",
        right="Exactly 0",
        why="The product of multiplier and shortfall is 0, and this shortfall is not.",
        wrong={
            "Negative": "The shortfall is negative. A multiplier never is.",
            "Small, but positive": "Then moving that wall a little would change the lowest cost. "
            "But the solution does not touch it.",
        },
    ),
    Question(
        "At the solution, a constraint has the multiplier 3. You tighten it by 0.01. What happens?",
        right="The lowest cost rises by about 0.03",
        why="The multiplier is the rate at which the lowest cost changes as the wall moves.",
        wrong={
            "The lowest cost rises by about 3": "3 is the price per unit, and the wall has moved "
            "by only 0.01 units.",
            "Nothing, because the fine is 0 at the solution": "The fine is 0 because the solution "
            "stands right at the wall. Move the wall, and the solution has to move too.",
            "The lowest cost falls by about 0.03": "A tighter constraint leaves fewer choices, so "
            "the best of them cannot get cheaper.",
        },
    ),
)
