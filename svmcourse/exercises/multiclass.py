"""Exercises and quiz of lesson 12."""

import numpy as np

from svmlib import SVC, OneVsOne, codes
from svmlib.arrays import Indices, Labels, Matrix
from svmlib.multiclass import count_votes

from . import Case, Dice, Exercise, Question, Quiz

# Some of the new points are claimed by no classifier, and some by two.
CORNERS = np.array([[0.0, 3.0], [3.0, -1.0], [-3.0, -2.0], [5.0, 4.0]])
NEW = np.array([[0.3, 4.0], [0.4, -0.3], [-9.0, 5.0], [-1.0, -9.0], [9.0, 0.0]])


def one_vs_all(X: Matrix, y: Labels, X_new: Matrix) -> Indices:
    scores = []
    for c in range(y.max() + 1):
        svm = SVC(C=1).fit(X, np.where(y == c, 1, -1))
        scores.append(svm.decision_function(X_new))
    return np.argmax(scores, axis=0)


def nearest_codeword(f: Matrix, code: Indices) -> Indices:
    distances = [np.linalg.norm(f - word, axis=1) for word in code]
    return np.argmin(distances, axis=0)


def scores(X: Matrix, y: Labels, X_new: Matrix) -> Matrix:
    """Fitted as the reader would, so that the numbers agree beyond the solver's tolerance."""
    svms = (SVC(C=1).fit(X, np.where(y == c, 1, -1)) for c in range(y.max() + 1))
    return np.column_stack([svm.decision_function(X_new) for svm in svms])


def outputs(code: Indices, seed: int) -> tuple[Matrix, Indices]:
    """Made-up scores of four samples, for the classifiers of this code."""
    return (1.5 * np.random.RandomState(seed).randn(4, code.shape[1])).round(1) + 0.05, code


def duels(N: int) -> Indices:
    return OneVsOne(SVC()).make_code(N)


def classes_and_new_samples(dice: Dice) -> Case:
    """A new sample's scores differ clearly in size, from each other and from 0."""
    while True:
        N, d = dice.size(3, 4), dice.size(2, 3)
        y = dice.classes(N + dice.size(0, 3), N)
        X = dice.numbers(N, d, low=-2, high=2)[y] + dice.numbers(len(y), d, low=-0.5, high=0.5)
        X_new = dice.numbers(dice.size(1, 6), d)
        gaps = np.diff(np.sort(abs(scores(X, y, X_new))), prepend=0)
        if (clear := gaps.min(axis=1) > 0.01).any():
            return X, y, X_new[clear]


def scores_and_duels(dice: Dice) -> Case:
    """The code is shuffled, so that it has to be read. Scores of exactly 0 are common."""
    code = dice.permutation(dice.permutation(duels(dice.size(2, 5))).T).T
    return dice.numbers(dice.size(1, 5), code.shape[1], low=-1.5, high=1.5), code


def scores_and_codewords(dice: Dice) -> Case:
    """The codewords differ, one of them is the nearest, and every score has a sign."""
    while True:
        N, bits = dice.size(2, 5), dice.size(2, 7)
        code = np.column_stack([dice.signs(N) for _ in range(bits)])
        f = dice.numbers(dice.size(1, 5), bits)
        nearest, second = np.sort(codes.distances(f, code)).T[:2]
        if codes.minimum_distance(code) > 0 and (nearest < second).all() and f.all():
            return f, code


team = Exercise(
    one_vs_all,
    [
        (CORNERS[:3], np.array([0, 1, 2]), NEW),
        (CORNERS, np.array([2, 0, 1, 3]), NEW),
        (CORNERS, np.array([1, 2, 0, 1]), NEW[1:]),
    ],
    hint="Loop over `c in range(y.max() + 1)`. The labels for class c are "
    "`np.where(y == c, 1, -1)`. Collect each SVM's `decision_function(X_new)` in a list, and "
    "finish with `np.argmax(scores, axis=0)`.",
    mistakes={
        "You compare the answers ±1, which tie when no SVM says yes, or two do. Compare the "
        "scores from `decision_function`.": lambda *data: (scores(*data) >= 0).argmax(axis=1),
        "You pick the least likely class. Class c gets the label +1, and the highest score "
        "wins.": lambda *data: scores(*data).argmin(axis=1),
        "You compare the sizes of the scores. A large negative score is a firm no: keep the "
        "signs.": lambda *data: abs(scores(*data)).argmax(axis=1),
        "You find the best sample for each class. Take the argmax along the other axis.": (
            lambda *data: scores(*data).argmax(axis=0)
        ),
        "You return the highest score. Return the class that has it: `argmax`, not `max`.": (
            lambda *data: scores(*data).max(axis=1)
        ),
        "You classify the training samples. Score `X_new`.": lambda X, y, _: one_vs_all(X, y, X),
    },
    random_case=classes_and_new_samples,
)

votes = Exercise(
    count_votes,
    [(np.array([[0.5, -2.0, 0.0], [-1.0, -0.2, 3.0]]), duels(3))]
    + [outputs(duels(N), seed=N) for N in (3, 4)],
    hint="`np.where(f >= 0, 1, -1)` holds the answers. A class gets a vote wherever an answer "
    "equals the entry in its row of `code`, and a 0 equals neither answer. Loop over the rows, "
    "and join the counts with `np.column_stack`.",
    mistakes={
        "Your votes go to the losers. Where f ≥ 0, the class marked +1 wins.": (
            lambda f, code: count_votes(f, -code)
        ),
        "You count only the wins of the classes marked +1. Where f < 0, the class marked −1 gets "
        "the vote.": lambda f, code: count_votes(f, np.maximum(code, 0)),
        "You add up the scores. A duel is worth one vote, however clear the win.": (
            lambda f, code: f @ code.T
        ),
        "You take a vote away for each defeat. Count only the wins.": (
            lambda f, code: np.where(f >= 0, 1, -1) @ code.T
        ),
        "A score of exactly 0 goes to the class marked +1. Use `f >= 0`.": (
            lambda f, code: count_votes(f - 1e-9, code)
        ),
    },
    random_case=scores_and_duels,
)

decoder = Exercise(
    nearest_codeword,
    [outputs(codes.exhaustive_code(N), seed) for N, seed in ((3, 0), (4, 1), (4, 2), (5, 3))],
    hint="`np.linalg.norm(f - word, axis=1)` is every sample's distance from one codeword. "
    "Collect these for each `word in code`, and use `np.argmin`.",
    mistakes={
        "You pick the farthest codeword. Use `argmin` on distances.": (
            lambda f, code: codes.distances(f, code).argmax(axis=1)
        ),
        "You round the scores to ±1 first, which forgets how sure each classifier was. Use f as "
        "it is.": lambda f, code: codes.decode(f, code, "hamming"),
        "You add up absolute differences: that is the Manhattan distance. Square them.": (
            lambda f, code: codes.decode(f, code, "manhattan")
        ),
        "You find the nearest sample for each codeword. Take the argmin along the other axis.": (
            lambda f, code: codes.distances(f, code).argmin(axis=0)
        ),
        "You return the smallest distance. Return its row of the code: `argmin`, not `min`.": (
            lambda f, code: codes.distances(f, code).min(axis=1)
        ),
    },
    random_case=scores_and_codewords,
)

quiz = Quiz(
    Question(
        "Three one-vs-all SVMs give a sample the scores −0.9, −0.2 and −1.4. The problem is "
        "multiclass. What is predicted?",
        right="The second class",
        why="The highest score wins, even when every SVM says no.",
        wrong={
            "No class": "That would be the answer in a multilabel problem. Here each sample has "
            "exactly one class.",
            "The third class": "Its score is the largest in size, but it is the firmest no.",
            "The second class, with a probability of 80 %": "Scores are not probabilities. Each "
            "SVM has a unit of its own.",
        },
    ),
    Question(
        "You have 10 equally large classes and 1,000 samples. What does one-vs-one train?",
        right="45 classifiers, on 200 samples each",
        why="There are 10 · 9 / 2 pairs, and each sees only its own two classes.",
        wrong={
            "10 classifiers, on 1,000 samples each": "That is one-vs-all.",
            "90 classifiers, on 200 samples each": "“3 or 8?” and “8 or 3?” are the same question.",
            "45 classifiers, on 1,000 samples each": "A duel leaves out the other eight classes. "
            "That is why it is quick.",
        },
    ),
    Question(
        "The two closest codewords of a code differ in 6 bits. How many wrong bits is it sure to "
        "correct?",
        right="2",
        why="⌊(6 − 1)/2⌋ = 2. The right word is then 2 bits away, and every other at least 4.",
        wrong={
            "3": "Three wrong bits can land exactly halfway between two words: a tie.",
            "5": "Five wrong bits can leave the outputs just 1 bit from another word.",
            "6": "Six wrong bits can turn one codeword into another.",
        },
    ),
)
