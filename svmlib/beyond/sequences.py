"""Tagging a sequence of words: what to notice about a word, and how to find the best tags."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Indices, Labels, Matrix


def word_features(word: str) -> list[str]:
    """What is true of a word by itself. Its endings and shape help with words never seen before."""
    lower = word.lower()
    shape = "Aa" if word[:1].isupper() else "0" if word[:1].isdigit() else "a"
    endings = [f"ends in {lower[-n:]}" for n in (1, 2, 3) if len(lower) > n]
    return [f"is {lower}", f"looks like {shape}", *endings]


def viterbi(emission: Matrix, transition: Matrix) -> Indices:
    """The tags t with the highest Σᵢ emission[i, tᵢ] + Σᵢ transition[tᵢ₋₁, tᵢ]."""
    best = np.array(emission, dtype=float)  # best[i, t]: the best score up to tag t on word i
    for i in range(1, len(best)):
        best[i] += (best[i - 1, :, None] + transition).max(axis=0)
    tags = best.argmax(axis=1)  # right for the last word; walk back from there
    for i in range(len(best) - 1, 0, -1):
        tags[i - 1] = (best[i - 1] + transition[:, tags[i]]).argmax()
    return tags


def loss_augmented_viterbi(emission: Matrix, transition: Matrix, truth: Indices) -> Indices:
    """The tags with the highest score plus number of mistakes: the truth's most dangerous rival."""
    wrong = np.arange(len(transition)) != truth[:, None]
    return viterbi(emission + wrong, transition)


def lists(values: Any, name: str, example: str) -> list[list[Any]]:
    """A list of lists. A string is not taken for a list of its letters."""
    rows = list(values) if isinstance(values, Iterable) else [values]
    if not rows or any(isinstance(row, str) or not isinstance(row, Iterable) for row in rows):
        raise ValueError(f"{name} must hold a list for each sentence, such as {example}.")
    return [list(row) for row in rows]


def check_sentences(X: Any) -> list[list[str]]:
    """Sentences, each a list of words."""
    sentences = lists(X, "X", "[['Dogs', 'bark']]. Split text into words first, with text.split()")
    for i, words in enumerate(sentences):
        if not all(isinstance(word, str) for word in words):
            raise ValueError(f"Every word must be a string, but sentence {i} is {words!r:.80}.")
    return sentences


def check_tags(y: Any, sentences: list[list[Any]]) -> Labels:
    """Exactly one tag for each word, all in one array."""
    taggings = lists(y, "y", "[['NOUN', 'VERB']]")
    if len(taggings) != len(sentences):
        raise ValueError(f"X has {len(sentences)} sentences, but y has tags for {len(taggings)}.")
    for i, (words, tags) in enumerate(zip(sentences, taggings, strict=True)):
        if len(words) != len(tags):
            raise ValueError(f"Sentence {i} has {len(words)} words, but {len(tags)} tags.")
    if not any(taggings):
        raise ValueError("Every sentence is empty.")
    return np.array([tag for tags in taggings for tag in tags])
