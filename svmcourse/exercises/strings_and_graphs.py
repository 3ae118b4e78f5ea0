"""Exercises and quiz of lesson 16."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np

from svmlib.beyond import weisfeiler_lehman
from svmlib.beyond.spectrum import count_substrings

from . import Case, Dice, Exercise, Question, Quiz

PATH = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
STAR = np.array([[0, 1, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]])
EDGE_AND_LONER = np.array([[0, 0, 1], [0, 0, 0], [1, 0, 0]])


def spectrum(s: str, t: str, length: int) -> int:
    in_s = Counter(s[i : i + length] for i in range(len(s) - length + 1))
    in_t = Counter(t[i : i + length] for i in range(len(t) - length + 1))
    return sum(in_s[u] * in_t[u] for u in in_s)


def pair_feature(s: str, u: str, decay: float) -> float:
    total = 0.0
    for i in range(len(s)):
        for j in range(i + 1, len(s)):
            if s[i] + s[j] == u:
                total += decay ** (j - i + 1)
    return total


def spans(s: str, u: str) -> list[int]:
    return [j - i + 1 for i, j in combinations(range(len(s)), 2) if s[i] + s[j] == u]


def word(dice: Dice, letters: str) -> str:
    return "".join(dice.choice(list(letters), dice.size(1, 12)))


def two_strings(dice: Dice) -> Case:
    """Both are cut from one text of few letters, so that long runs are shared and repeated."""
    text = 3 * word(dice, dice.choice(["ab", "an ", "cat"]))
    s, t = (text[dice.size(0, 2) :][: dice.size(2, 12)] for _ in range(2))
    return s, t, dice.size(1, 5)


def string_and_pair(dice: Dice) -> Case:
    letters = dice.choice(["ab", "an ", "cat"])
    return word(dice, letters), "".join(dice.choice(list(letters), 2)), dice.size(1, 9) / 10


def molecule(dice: Dice) -> Case:
    """A graph without loops. "Cl" is there because a label need not be a single letter."""
    n = dice.size(1, 6)
    edges = np.triu(dice.randint(2, size=(n, n)), 1)
    return edges + edges.T, dice.choice(["C", "Cl", "H", "O"], n).tolist()


kernel = Exercise(
    spectrum,
    [("cat", "hat", 2), ("banana", "ananas", 3), ("aaaa", "aaa", 2), ("cat", "at", 3)],
    hint="The runs of `s` are `s[i : i + length]` for `i` in `range(len(s) - length + 1)`. Put "
    "them in a `Counter`, which gives 0 for a run that it has not seen.",
    mistakes={
        "You count each shared run once. Multiply its count in s by its count in t.": (
            lambda s, t, n: len(count_substrings(s, n).keys() & count_substrings(t, n).keys())
        ),
        "You take the smaller of the two counts. An inner product multiplies them.": (
            lambda s, t, n: (count_substrings(s, n) & count_substrings(t, n)).total()
        ),
        "You only ask whether a run of s occurs in t. Count how often it does.": (
            lambda s, t, n: sum(count for u, count in count_substrings(s, n).items() if u in t)
        ),
        "You miss the last run. There are len(s) − length + 1 of them.": (
            lambda s, t, n: spectrum(s[:-1], t[:-1], n)
        ),
        "`str.count` skips runs that overlap: “ana” occurs twice in “banana”.": (
            lambda s, t, n: sum(s.count(u) * t.count(u) for u in count_substrings(s, n))
        ),
    },
    random_case=two_strings,
)

gaps = Exercise(
    pair_feature,
    [("cat", "ct", 0.5), ("cat", "tc", 0.5), ("banana", "an", 0.5), ("aaa", "aa", 0.9)],
    hint="Loop over all positions i < j. If `s[i] + s[j] == u`, the span is `j - i + 1`.",
    mistakes={
        "Your span is one short. It counts both ends: j − i + 1.": (
            lambda s, u, decay: pair_feature(s, u, decay) / decay
        ),
        "You count only the skipped letters. The span also holds the two that you picked.": (
            lambda s, u, decay: pair_feature(s, u, decay) / decay**2
        ),
        "You stop at the first way to pick u. Add up all of them.": (
            lambda s, u, decay: sum(decay**span for span in spans(s, u)[:1])
        ),
        "You accept the letters in either order. The first letter of u must come first.": (
            lambda s, u, decay: sum(
                decay ** (abs(j - i) + 1)
                for i, j in permutations(range(len(s)), 2)
                if s[i] + s[j] == u
            )
        ),
        "You pick the same letter twice. Start j at i + 1.": (
            lambda s, u, decay: pair_feature(s, u, decay) + (u[0] == u[1]) * s.count(u[0]) * decay
        ),
        "You look only at neighbouring letters. Gaps are allowed.": (
            lambda s, u, decay: spans(s, u).count(2) * decay**2
        ),
    },
    random_case=string_and_pair,
)

relabel = Exercise(
    weisfeiler_lehman.relabel,
    [(PATH, ["B", "A", "A"]), (STAR, ["C", "O", "H", "H"]), (EDGE_AND_LONER, ["A", "B", "C"])],
    hint="`np.flatnonzero(adjacency[i])` lists the neighbours of node i. Look up their labels, "
    "and wrap them in `tuple(sorted(...))`.",
    mistakes={
        "Sort the neighbours' labels. Otherwise the result depends on the nodes' numbers.": (
            lambda A, labels: [
                (own, tuple(labels[j] for j in np.flatnonzero(row)))
                for own, row in zip(labels, A, strict=True)
            ]
        ),
        "You drop repeats. Two neighbours labelled H are not the same as one.": (
            lambda *graph: [
                (own, sorted(set(others))) for own, others in weisfeiler_lehman.relabel(*graph)
            ]
        ),
        "The node's own label is missing. Return the pair (own label, neighbours' labels).": (
            lambda *graph: [others for _, others in weisfeiler_lehman.relabel(*graph)]
        ),
        "You list the neighbours' numbers. List their labels.": (
            lambda A, labels: list(zip(labels, map(np.flatnonzero, A), strict=True))
        ),
    },
    random_case=molecule,
)

quiz = Quiz(
    Question(
        "What must change in the SVM's dual solver before it can classify strings?",
        right="Nothing",
        why="The dual sees the samples only through K, and a string kernel supplies K.",
        wrong={
            "It must pad all strings to one length": "The kernel compares strings of any lengths. "
            "The solver never sees a string.",
            "It needs one α for each substring": "There is one α for each training sample, "
            "however many features there are.",
        },
    ),
    Question(
        "You raise the length of a normalised spectrum kernel to 30, on sentences. What happens?",
        right="Nearly every new sentence scores about b",
        why="Different sentences hardly ever share 30 letters in a row, so k is 0 between them. "
        "It is like a tiny σ.",
        wrong={
            "The SVM understands longer phrases, and does better": "It could use a long phrase "
            "only if the very same one came up again.",
            "The features no longer fit in memory": "Only the runs that occur are stored, and a "
            "sentence has fewer runs than letters.",
        },
    ),
    Question(
        "Two graphs have the same Weisfeiler–Lehman counts in every round. What follows?",
        right="This kernel's SVM scores them alike",
        why="They have the same φ, and so the same f.",
        wrong={
            "They are the same graph, numbered differently": "A ring of six and two triangles "
            "have the same counts too.",
            "Their adjacency matrices are equal": "Renumbering the nodes changes the matrix, but "
            "not the counts.",
        },
    ),
)
