"""What lesson 16 tells the reader to expect from its labs."""

import re

import numpy as np
import pytest
from support.labs import words

from svmcourse.exercises import strings_and_graphs as exercises
from svmcourse.labs import strings_and_graphs as labs
from svmcourse.labs import strings_and_graphs_relabelling as graph_labs
from svmlib import Spectrum, Subsequence, WeisfeilerLehman


@pytest.fixture(scope="module")
def lab():
    return labs.sentence()


def score(lab, text):
    lab.set(text=text)
    return float(re.search(r"f\(x\) = (\S+):", words(lab))[1].replace("−", "-"))


@pytest.mark.parametrize("text", ["A Dull, dull mess", "boring", "bad", "", "worth $5-$10 日本語"])
def test_the_score_shown_is_the_svms_own(lab, text):
    svm, _ = labs.review_model()
    assert score(lab, text) == pytest.approx(svm.decision_function([text.lower()])[0], abs=0.005)


def test_not_does_not_turn_a_sentence_round(lab):
    plain = score(lab, "a wonderful film")
    assert plain > 0.5 and abs(score(lab, "not a wonderful film") - plain) < 0.1


def test_a_misspelt_word_still_counts(lab):
    assert score(lab, "wonderfull") > 0
    assert not any("wonderfull" in x.split() for x in labs.review_model()[1])


def test_the_word_film_makes_a_neutral_sentence_positive(lab):
    assert score(lab, "the film is on tuesday") > 0
    assert re.search("“.*” [+−]", words(lab))[0] == "“␣film” +"


def test_a_short_text_scores_b_and_an_endless_one_is_refused(lab):
    lab.set(text="bad")
    assert "only b" in words(lab)
    lab.set(text="a" * (labs.LONGEST + 1))
    assert "at most" in lab.screen.message and "f(x) =" not in words(lab)


def test_the_string_solutions_agree_with_the_library():
    rng = np.random.default_rng(0)
    for _ in range(20):
        s, t = ("".join(rng.choice(["a", "b"], rng.integers(9))) for _ in range(2))
        assert exercises.spectrum(s, t, 3) == Spectrum(3)([s], [t])[0, 0]
        phi = [
            [exercises.pair_feature(x, u, 0.7) for u in ("aa", "ab", "ba", "bb")] for x in (s, t)
        ]
        assert np.dot(*phi) == pytest.approx(Subsequence(2, 0.7)([s], [t])[0, 0])


@pytest.mark.parametrize(
    ("pair", "agree"),
    [("1 and 3 apart", 2), ("1 and 2 apart", 2), ("a tangle", 4), ("ring and triangles", 4)],
)
def test_the_relabelling_lab_shows_the_kernel_and_when_the_counts_part(pair, agree):
    lab, graphs = graph_labs.relabelling(), [graph.adjacency for graph in graph_labs.PAIRS[pair]]
    for rounds in range(4):
        lab.set(pair=pair, rounds=rounds)
        K = WeisfeilerLehman(rounds)(graphs)
        assert lab.picture.axes[2].get_title().endswith(f"= {K[0, 1]:.0f}")
        left, right = (sorted(t.get_text() for t in ax.texts) for ax in lab.picture.axes[:2])
        assert (left == right) == (rounds < agree)


def test_the_generated_classes_have_equal_sizes_and_the_distances_that_they_name():
    for A, label in zip(*graph_labs.branched_rings(30), strict=True):
        assert A.shape == (14, 14) and A.sum() == 28
        ring = np.ones(14, dtype=bool)
        for _ in range(8):  # prune the branches, leaf by leaf
            ring &= A @ ring > 1
        first, second = np.flatnonzero(ring & (A.sum(axis=1) == 3))
        joined = [np.linalg.matrix_power(A, n)[first, second] > 0 for n in range(4)]
        assert ring.sum() == 6 and label == f"{joined.index(True)} apart"
