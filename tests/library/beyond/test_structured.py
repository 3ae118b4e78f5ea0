import itertools
import pickle

import numpy as np
import pytest
from support.margin_qp import minimise

from svmcourse import datasets
from svmlib import ConvergenceWarning, NotFittedError
from svmlib.beyond.sequences import loss_augmented_viterbi, viterbi
from svmlib.beyond.structured import StructuredSVM

X = [text.split() for text in ["the can fell", "we can go", "go go go", "the fell", "we fell"]]
y = [list(tags) for tags in ["DNV", "NVV", "VVN", "DN", "NV"]]


def total(emission, transition, tags):
    steps = sum(transition[s, t] for s, t in itertools.pairwise(tags))
    return emission[range(len(tags)), tags].sum() + steps


@pytest.mark.parametrize("seed", range(20))
def test_both_viterbis_match_enumeration(seed):
    rng, n, N = np.random.default_rng(seed), 1 + seed % 5, 2 + seed % 3
    emission, transition = rng.normal(size=(n, N)).round(seed % 2), rng.normal(size=(N, N)).round()
    truth = rng.integers(N, size=n)
    scores = {t: total(emission, transition, t) for t in itertools.product(range(N), repeat=n)}
    assert scores[tuple(viterbi(emission, transition))] == pytest.approx(max(scores.values()))
    scores = {t: score + np.sum(t != truth) for t, score in scores.items()}
    rival = loss_augmented_viterbi(emission, transition, truth)
    assert scores[tuple(rival)] == pytest.approx(max(scores.values()))


@pytest.mark.parametrize("C", [0.05, 1.0])
def test_matches_a_qp_with_every_tagging_as_a_constraint(C):
    svm = StructuredSVM(C, features=lambda word: [word], tol=1e-7, max_epochs=2000).fit(X, y)
    w = np.vstack([svm.transition_, svm.start_, svm.w_])

    def phi(words, tags):
        counts = np.zeros_like(w)
        for word, before, tag in zip(words, [3, *tags], tags, strict=False):
            counts[[before, 4 + svm.features_["any word"], 4 + svm.features_[word]], tag] += 1
        return counts.ravel()

    G, h = [], []
    for words, tags, slack in zip(X, y, np.eye(len(X)), strict=True):
        truth = np.searchsorted(svm.classes_, tags)
        for t in itertools.product(range(3), repeat=len(words)):
            G.append(np.r_[phi(words, t) - phi(words, truth), -slack])
            h.append(-np.sum(t != truth))
    is_w = np.r_[np.ones(w.size), np.zeros(len(X))]
    best, _ = minimise(np.diag(is_w), C * (1 - is_w), np.zeros((0, len(is_w))), 0, np.array(G), h)
    assert w.ravel() == pytest.approx(best[: w.size], abs=1e-3)


def test_beats_tagging_each_word_alone():
    data = datasets.tagged_sentences()
    train, test = (data.X[::2], data.y[::2]), (data.X[1::2], data.y[1::2])
    chain = StructuredSVM(C=0.1).fit(*train)
    alone = StructuredSVM(C=0.1, transitions=False).fit(*train)
    assert not alone.transition_.any()
    assert chain.score(*test) > alone.score(*test) + 0.01 > 0.9


def test_the_exposed_scores_give_the_prediction():
    svm = pickle.loads(pickle.dumps(StructuredSVM().fit([*X, []], [*y, []])))
    assert svm.predict([*X[:2], []]) == [*y[:2], []]  # "can" is a noun, and then a verb
    words = ["the", "Ünseen", "", "fell"]
    path = viterbi(svm.emissions(words), svm.transition_)
    assert [svm.classes_[path].tolist()] == svm.predict([words])


def test_an_unfinished_fit_warns():
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        StructuredSVM(max_epochs=1).fit(X, y)


@pytest.mark.parametrize(
    ("sentences", "tags", "message"),
    [
        (["we go"], [["N", "V"]], "Split text"),
        ([], [], "a list for each sentence"),
        ([["we", 1]], [["N", "V"]], "must be a string"),
        (X, y[:2], "5 sentences"),
        ([["we", "go"]], [["N"]], "2 words, but 1 tags"),
        ([["we", "go"]], [["N", None]], "missing"),
        ([[]], [[]], "empty"),
    ],
)
def test_bad_input(sentences, tags, message):
    with pytest.raises(ValueError, match=message):
        StructuredSVM().fit(sentences, tags)


def test_needs_a_fit():
    with pytest.raises(NotFittedError):
        StructuredSVM().predict(X)
