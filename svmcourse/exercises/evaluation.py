"""Exercises and quiz of lesson 13."""

from typing import Any

import numpy as np

from svmlib.arrays import Indices, Labels, Vector

from . import Case, Dice, Exercise, Question, Quiz

TABLES = [
    (np.array([[8, 2], [1, 4]]),),
    (np.array([[5, 1, 2], [0, 9, 6], [3, 1, 4]]),),
    (np.array([[20, 1, 3, 5], [2, 3, 0, 0], [0, 7, 30, 1], [4, 0, 1, 9]]),),
]


def count_confusions(actual: Labels, predicted: Labels, N: int) -> Indices:
    counts = np.zeros((N, N), dtype=int)
    for row, column in zip(actual, predicted, strict=True):
        counts[row, column] += 1
    return counts


def precision_and_recall(counts: Indices) -> tuple[Vector, Vector]:
    right = np.diag(counts)
    return right / counts.sum(axis=0), right / counts.sum(axis=1)


def macro_f1(counts: Indices) -> float:
    P, R = np.diag(counts) / counts.sum(axis=0), np.diag(counts) / counts.sum(axis=1)
    return float(np.mean(2 * P * R / (P + R)))


def worst_confusion(counts: Indices) -> tuple[int, int]:
    mistakes = counts - np.diag(np.diag(counts))
    row, column = np.unravel_index(mistakes.argmax(), mistakes.shape)
    return int(row), int(column)


def harmonic(P: Any, R: Any) -> Any:
    return 2 * P * R / (P + R)


def labels_and_predictions(dice: Dice) -> Case:
    N = dice.size(2, 5)
    return *dice.randint(N, size=(2, dice.size(1, 12))), N


def some_counts(dice: Dice) -> Case:
    """Each class is right at least once, so that no formula divides by 0."""
    N = dice.size(2, 5)
    return (dice.randint(10, size=(N, N)) + np.eye(N, dtype=int),)


def counts_with_one_worst_cell(dice: Dice) -> Case:
    while True:
        (counts,) = some_counts(dice)
        second, worst = np.sort(counts[~np.eye(len(counts), dtype=bool)])[-2:]
        if second < worst:
            return (counts,)


matrix = Exercise(
    count_confusions,
    [
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2),
        (np.array([2, 0, 1, 2, 2, 1]), np.array([0, 0, 1, 2, 0, 2]), 3),
        (np.array([0, 3, 3, 1]), np.array([1, 3, 3, 1]), 5),
    ],
    hint="Start from `np.zeros((N, N), dtype=int)`. Loop over `zip(actual, predicted)`, and add "
    "1 to one cell for each sample.",
    mistakes={
        "Your table is transposed. The row is the actual class, and the column the predicted "
        "one.": lambda actual, predicted, N: count_confusions(predicted, actual, N),
        "No cell of yours gets past 1. Use `+= 1` in a loop: with whole arrays as indices, numpy "
        "counts a repeated cell only once.": lambda *labels: count_confusions(*labels).clip(0, 1),
        "Your table is too small. A class may have no samples, so take the size from N.": (
            lambda actual, predicted, _: count_confusions(
                actual, predicted, max(*actual, *predicted) + 1
            )
        ),
        "You take the table's size from `actual`, in which a class may be missing. Use N.": (
            lambda actual, predicted, _: count_confusions(actual, predicted, actual.max() + 1)
        ),
        "You count only the mistakes. The right answers go on the diagonal.": (
            lambda actual, predicted, N: count_confusions(actual, predicted, N) * (1 - np.eye(N))
        ),
    },
    random_case=labels_and_predictions,
)

rates = Exercise(
    precision_and_recall,
    TABLES,
    hint="`np.diag(counts)` holds the right answers. `counts.sum(axis=0)` adds up each column, "
    "and `counts.sum(axis=1)` each row.",
    mistakes={
        "You have swapped the two. Precision divides by the column sums, `axis=0`: all that was "
        "predicted as the class.": lambda counts: precision_and_recall(counts.T),
        "You divide by the number of all samples. Divide by the class's own column or row.": (
            lambda counts: (np.diag(counts) / counts.sum(),) * 2
        ),
        "Return a value for each class, not their mean.": (
            lambda counts: tuple(map(np.mean, precision_and_recall(counts)))
        ),
    },
    random_case=some_counts,
)

macro = Exercise(
    macro_f1,
    TABLES,
    hint="Get the vectors P and R as in exercise 2. Compute every class's F1 first, and take the "
    "mean last.",
    mistakes={
        "You average P and R first. Compute each class's F1, and then average those.": (
            lambda counts: harmonic(*map(np.mean, precision_and_recall(counts)))
        ),
        "You take the ordinary mean of P and R. F1 is 2PR / (P + R).": (
            lambda counts: np.mean(precision_and_recall(counts))
        ),
        "That is the micro average, which is the accuracy. Give each class an F1 of its own.": (
            lambda counts: np.trace(counts) / counts.sum()
        ),
        "The 2 in 2PR / (P + R) is missing.": lambda counts: macro_f1(counts) / 2,
        "That is each class's F1. Return their mean.": (
            lambda counts: harmonic(*precision_and_recall(counts))
        ),
    },
    random_case=some_counts,
)

worst = Exercise(
    worst_confusion,
    TABLES,
    hint="Make a `.copy()`, and clear its diagonal with `np.fill_diagonal(table, 0)`. Then "
    "`np.unravel_index(table.argmax(), table.shape)` gives the row and column of the largest cell.",
    mistakes={
        "You found a cell on the diagonal. Those are the right answers: leave them out.": (
            lambda counts: np.unravel_index(counts.argmax(), counts.shape)
        ),
        "Return the row (actual) first, and the column (predicted) second.": (
            lambda counts: worst_confusion(counts.T)
        ),
        "That is how many mistakes the cell holds. Return its row and its column.": (
            lambda counts: counts[worst_confusion(counts)]
        ),
    },
    random_case=counts_with_one_worst_cell,
)

quiz = Quiz(
    Question(
        "A filter marks 20 messages as spam, and 15 of them are. It lets another 45 spam messages "
        "through. What are its precision and recall for spam?",
        right="Precision 75 %, recall 25 %",
        why="It is right about 15 of the 20 that it marked, and finds 15 of the 60 that exist.",
        wrong={
            "Precision 25 %, recall 75 %": "Swapped. Precision is about what was predicted: the "
            "20 marked messages.",
            "Precision 75 %, recall 33 %": "Recall divides by all the spam, 15 + 45, and not only "
            "by what was missed.",
            "It depends on the number of good messages let through": "Those are the true "
            "negatives. Accuracy needs them, but precision and recall do not.",
        },
    ),
    Question(
        "You lower the threshold for raising an alarm. What is certain?",
        right="Recall rises or stays",
        why="Every earlier alarm is still an alarm, and the number of actual positives is fixed.",
        wrong={
            "Precision falls": "It usually does. But if the new alarms are all true, it does not.",
            "Accuracy rises": "Only if more of the new alarms are true than false.",
            "The SVM gets other support vectors": "Nothing is trained again. The scores stay.",
        },
    ),
    Question(
        "You try 50 new features, and keep the one that most improves the validation accuracy. "
        "How do you find out what it is worth?",
        right="Measure its gain on an untouched test set",
        why="Only samples that did not choose the feature are free of the luck that made it win.",
        wrong={
            "Report its gain on the validation set": "The best of 50 gains is partly luck. Even "
            "pure noise won that contest.",
            "Check that the training error fell": "An extra feature tends to lower the training "
            "error even when it is noise.",
            "Try all 50 on the test set, and report the best": "Then the test set has done the "
            "choosing, and flatters the winner in its turn.",
        },
    ),
)
