"""Lesson 19's lab on Viterbi's algorithm."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from svmlib import StructuredSVM
from svmlib.arrays import Matrix, Vector
from svmlib.beyond.sequences import viterbi

from .. import datasets, plots
from ..exercises.beyond_binary import best_scores
from ..plots import Picture, style
from ..widgets import Lab, controls

Taggers = tuple[StructuredSVM, StructuredSVM]  # with transitions, and without

MOST_WORDS = 14
LETTERS = 92  # how many fit across the panel
NODE = style.sample(0)
WAY_IN: style.Style = {"color": style.tint(style.GREY, 0.6), "linewidth": 0.9}
ALONE = style.SUPPORT | {"marker": "s", "markersize": 18, "markeredgecolor": style.RED}


@cache
def small_taggers() -> Taggers:
    data = datasets.tagged_sentences()
    chain, alone = (StructuredSVM(0.1, transitions=on) for on in (True, False))
    return chain.fit(data.X[:200], data.y[:200]), alone.fit(data.X[:200], data.y[:200])


def split(sentence: str) -> list[str]:
    """Words and punctuation marks, split as in the training sentences."""
    words = re.findall(r"\w+(?=n't)|n't|'\w+|\w+(?:-\w+)*|\S", sentence.replace("’", "'"))
    if not words:
        raise ValueError("Type a sentence.")
    if len(words) > MOST_WORDS:
        raise ValueError(
            f"The picture has room for {MOST_WORDS} words and marks, not {len(words)}."
        )
    return words


def write(ax: Axes, x: Vector, words: list[str]) -> None:
    """Each word above its column, cut short if it has to be."""
    room = LETTERS // len(words)
    for place, word in zip(x, words, strict=True):
        short = word if len(word) <= room else word[: room - 1] + "…"
        ax.text(
            place, -1, plots.literal(short), ha="center", va="center", family="monospace", size=9.5
        )


def nodes(ax: Axes, x: Vector, best: Matrix, transition: Matrix) -> None:
    """A dot for each word and tag, larger the better it scores, and the best way into each."""
    places: Matrix = np.stack(
        np.meshgrid(x, np.arange(len(transition), dtype=float), indexing="ij"), axis=-1
    )
    previous = (best[:-1, :, None] + transition).argmax(axis=1)
    starts = places[np.arange(len(previous))[:, None], previous]
    plots.segments(ax, starts.reshape(-1, 2), places[1:].reshape(-1, 2), WAY_IN)
    behind = np.digitize(best.max(axis=1, keepdims=True) - best, [1e-9, 0.5, 1, 1.5])
    for rank, scale in enumerate((1.7, 1.3, 1, 0.7, 0.45)):
        plots.dots(ax, places[behind == rank], NODE, scale)


def trellis(
    taggers: Taggers | None = None, forward: Callable[[Matrix, Matrix], Matrix] = best_scores
) -> Lab:
    chain, alone = taggers or small_taggers()
    picture, (ax,) = plots.panels(
        "A column of tags for each word of a sentence, and the best path through them.",
        size=(9, 4.8),
    )
    tags = chain.classes_
    ax.set(xlim=(0, 1), ylim=(len(tags) - 0.4, -1.6), xticks=[], title=" ")
    ax.set_yticks(range(len(tags)), tags)
    keys = {"larger: scores higher": NODE, "best way in": WAY_IN, "best path": style.BOUNDARY}
    plots.legend(picture, keys | {"word by word": ALONE})

    def draw(sentence: str, read: int) -> None:
        ax.set_title("")
        words = split(sentence)
        x = (np.arange(len(words)) + 0.5) / len(words)
        write(ax, x, words)
        x, emission = x[:read], chain.emissions(words[:read])
        best, path = forward(emission, chain.transition_), viterbi(emission, chain.transition_)
        nodes(ax, x, best, chain.transition_)
        plots.line(ax, x, path, style.BOUNDARY)
        plots.dots(ax, np.c_[x, alone.emissions(words[:read]).argmax(axis=1)], ALONE)
        ax.set_title(" ".join(tags[path]), size=10)

    return Lab(
        picture,
        draw,
        sentence=controls.text("sentence", "We will book a room and read a book."),
        read=controls.slider("words read", range(1, MOST_WORDS + 1), MOST_WORDS),
    )


def transitions(tagger: StructuredSVM) -> Picture:
    picture, (ax,) = plots.panels("The learned score of each tag after each other.", size=(7, 5))
    tags, reach = tagger.classes_, np.abs(tagger.transition_).max()
    image = ax.imshow(tagger.transition_, cmap="RdBu_r", vmin=-reach, vmax=reach)
    ax.set_xticks(range(len(tags)), tags, rotation=90)
    ax.set_yticks(range(len(tags)), tags)
    ax.set(xlabel="this word's tag", ylabel="the previous word's tag")
    picture.colorbar(image, label="transition score")
    return picture
