"""Exercises and quiz of lesson 11."""

from collections.abc import Sequence

import numpy as np

from svmlib import RBF, SVC, Linear
from svmlib.arrays import Labels, Matrix, Vector
from svmlib.splits import Split

from .. import synthetic
from . import Case, Dice, Exercise, Question, Quiz


def splits(fold: Labels) -> list[Split]:
    """The rounds, given the number of each sample's fold."""
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in np.unique(fold)]


# Each fold has an error of its own, and each model fits its training part better than the rest.
VALIDATIONS = [
    (SVC(10, RBF(sigma)), *synthetic.blobs(m, noise=0.7, seed=seed), splits(np.arange(m) % k))
    for sigma, m, k, seed in [(0.5, 12, 3, 0), (1.0, 30, 5, 1), (0.4, 42, 3, 2)]
]
CLOUDS = [
    (np.array([[0.0, 0.0], [3.0, 4.0], [3.0, 0.0]]),),
    (np.array([[0.0], [1.0], [3.0], [10.0]]),),
    (np.array([[1.0, 0, 2], [0, 0, 0], [4, 4, 2], [1, 2, 2], [-9, 0, 1]]),),
]


def cv_error(model: SVC, X: Matrix, y: Labels, folds: Sequence[Split]) -> float:
    errors = []
    for train, test in folds:
        model.fit(X[train], y[train])
        errors.append(np.mean(model.predict(X[test]) != y[test]))
    return float(np.mean(errors))


def leave_one_out_bound(alpha: Vector) -> float:
    return float(np.mean(alpha > 0))


def typical_distance(X: Matrix) -> float:
    distances = [np.linalg.norm(X[i] - X[j]) for i in range(len(X)) for j in range(i)]
    return float(np.median(distances))


def table(X: Matrix) -> Matrix:
    return np.linalg.norm(X[:, None] - X, axis=-1)


def pairs(X: Matrix) -> Vector:
    return table(X)[np.triu_indices(len(X), 1)]


def error_after_seeing_all(model: SVC, X: Matrix, y: Labels, folds: Sequence[Split]) -> float:
    wrong = model.fit(X, y).predict(X) != y
    return float(np.mean([wrong[test].mean() for _, test in folds]))


def pooled_error(model: SVC, X: Matrix, y: Labels, folds: Sequence[Split]) -> float:
    return sum(len(test) * cv_error(model, X, y, [(train, test)]) for train, test in folds) / len(y)


def model_and_folds(dice: Dice) -> Case:
    """Folds may differ in size, and each has both classes. No test sample is near a boundary."""
    while True:
        k = dice.size(2, 4)
        fold, side = np.divmod(dice.classes(2 * k + dice.size(0, 3), 2 * k), 2)
        X, y, folds = dice.numbers(len(fold), dice.size(1, 3)), 2 * side - 1, splits(fold)
        settings = dice.positive(), RBF(dice.number(1, 3)) if dice.size(0, 3) else Linear()
        f = (SVC(*settings).fit(X[a], y[a]).decision_function(X[b]) for a, b in folds)
        if all(abs(scores).min() > 0.01 for scores in f):
            return SVC(*settings), X, y, folds


def some_multipliers(dice: Dice) -> Case:
    """A small C makes every α small, but none is so small that it could pass for rounding."""
    alpha = dice.multipliers(dice.signs(dice.size(2, 10)), dice.positive())
    return (alpha / dice.choice([1, 100]),)


def distinct_samples(dice: Dice) -> Case:
    """The statement leaves open whether two equal rows count as different samples."""
    while True:
        X, _ = dice.samples()
        if pairs(X).all():
            return (X,)


validation = Exercise(
    cv_error,
    VALIDATIONS,
    hint="Loop with `for train, test in folds`. In each round, call "
    "`model.fit(X[train], y[train])` and compare `model.predict(X[test])` with `y[test]`.",
    mistakes={
        "That is the accuracy, the share that is right. The error is 1 minus that.": (
            lambda *given: 1 - cv_error(*given)
        ),
        "You test on the samples that you trained on. Predict `X[test]`.": (
            lambda model, X, y, folds: cv_error(model, X, y, [(a, a) for a, _ in folds])
        ),
        "You fit on all of X, so the model has seen the test fold. Fit on `X[train]` alone.": (
            error_after_seeing_all
        ),
        "The two parts are swapped. Each pair is (train, test), and the larger part trains.": (
            lambda model, X, y, folds: cv_error(model, X, y, [(b, a) for a, b in folds])
        ),
        "You add the rounds' errors up. Take their mean.": (
            lambda model, X, y, folds: len(folds) * cv_error(model, X, y, folds)
        ),
        "You pool the mistakes of all rounds, so a larger fold counts for more. Take each "
        "round's share first, and then the mean of those.": pooled_error,
        "Only the first round counts. Is your `return` inside the loop?": (
            lambda model, X, y, folds: cv_error(model, X, y, folds[:1])
        ),
        "Only the last round counts. Keep every round's error, and take their mean.": (
            lambda model, X, y, folds: cv_error(model, X, y, folds[-1:])
        ),
    },
    random_case=model_and_folds,
)

bound = Exercise(
    leave_one_out_bound,
    [
        (np.array([0.5, 0.5, 0.0]),),
        (np.array([0.0, 2.0, 0.0, 0.75, 1.25, 0.0, 0.0, 0.0]),),
        (np.array([0.1, 0.1, 0.1, 0.1]),),
    ],
    hint="Only a support vector can be an error when it is left out. What share of the samples "
    "has α > 0?",
    mistakes={
        "That is a count. Divide by m to get an error rate.": lambda alpha: np.sum(alpha > 0),
        "You count the samples with α = 0. Those are the ones that cannot be errors.": (
            lambda alpha: np.mean(alpha == 0)
        ),
        "You average α itself. What matters is only whether each α is positive.": np.mean,
        "You leave out the largest α. Support vectors at the cap C count too.": (
            lambda alpha: np.mean((alpha > 0) & (alpha < alpha.max()))
        ),
    },
    random_case=some_multipliers,
)

scale = Exercise(
    typical_distance,
    CLOUDS,
    hint="Collect `np.linalg.norm(X[i] - X[j])` for every pair with j < i. Then use `np.median`.",
    mistakes={
        "You include each sample's distance to itself. Those zeros pull the median down.": (
            lambda X: np.median(table(X))
        ),
        "You take the mean, which one far sample can inflate. Take the median.": (
            lambda X: pairs(X).mean()
        ),
        "Your distances are squared. σ is a length, so take the root of each.": (
            lambda X: np.median(pairs(X) ** 2)
        ),
        "Take the roots before the median. With an even number of pairs it is the mean of the "
        "middle two, so the order matters.": lambda X: np.sqrt(np.median(pairs(X) ** 2)),
    },
    random_case=distinct_samples,
)

quiz = Quiz(
    Question(
        "An RBF SVM has no training error and 30 % cross-validation error, and nearly every "
        "sample is a support vector. What do you try first?",
        right="A larger σ",
        why="This σ has given each sample a bump of its own. Wider bumps make neighbours share.",
        wrong={
            "A larger C": "That punishes training errors harder, and there are none left.",
            "A smaller σ": "Narrower bumps reach even fewer new samples. It would overfit more.",
            "Nothing: the margin protects an SVM from overfitting": "It does not. The gap between "
            "the two errors is overfitting.",
        },
    ),
    Question(
        "Your classes are cleanly separated. Which statement is true?",
        right="Above some value, C stops mattering",
        why="That value is the largest α of the hard margin. From there on, the cap α ≤ C holds "
        "nobody back.",
        wrong={
            "Neither C nor σ matters": "A small C changes the solution, and a tiny σ brings "
            "held-out errors even on the clean moons.",
            "Any σ is fine if the training error is 0": "A tiny σ has no training error, yet its "
            "bumps miss the new samples that fall between them.",
            "Only a few samples can be support vectors": "With a small C or a tiny σ, all can.",
        },
    ),
    Question(
        "You try 35 settings and keep the one with the lowest cross-validation error. Which "
        "number do you report as its error on new samples?",
        right="Its error on samples not used so far",
        why="They took no part in training or in choosing, so they cannot favour this model.",
        wrong={
            "That lowest cross-validation error": "The winner of 35 noisy estimates was probably "
            "lucky too, so its estimate tends to be too low.",
            "Its training error after refitting on all samples": "The model was fitted to make "
            "that number small.",
            "The lowest held-out error among the 35": "Then the held-out samples did the choosing, "
            "and are no longer held out.",
        },
    ),
)
