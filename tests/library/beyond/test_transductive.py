import itertools

import numpy as np
import pytest
from sklearn import svm as libsvm
from sklearn.datasets import make_moons

from svmlib import RBF, ConvergenceWarning, Precomputed
from svmlib.beyond import transductive
from svmlib.beyond.transductive import TransductiveSVC
from svmlib.svc import SVC

X, y = np.array([[-1.0, -1], [1, 1]]), np.array(["low", "up"])


def hinge(y, f):
    return np.maximum(1 - y * f, 0).sum()


def bands(seed, low=50, up=50):
    """Two level bands. The labelled points lie at opposite ends, so they suggest a steep line."""
    rng, side = np.random.default_rng(seed), np.repeat([0, 1], [low, up])
    return np.c_[rng.uniform(-2, 2, low + up), rng.normal(2 * side - 1, 0.2)], y[side]


@pytest.mark.parametrize("seed", range(5))
def test_two_labels_and_many_unlabelled_points_beat_two_labels(seed):
    svm, test = TransductiveSVC().fit(X, y, unlabelled=bands(seed)[0]), bands(99, 500, 500)
    assert svm.score(*test) > 0.99
    assert SVC().fit(X, y).score(*test) < 0.8


def test_labels_spread_along_two_moons():
    U, side = make_moons(100, noise=0.05, random_state=0)
    tips = np.array([[-1, 0], [2, 0.5]])
    svm = TransductiveSVC(10, RBF(0.25)).fit(tips, y, U)
    assert svm.score(U, y[side]) == 1
    assert svm.stages_[0].svm.score(U, y[side]) < 0.85


def test_once_all_are_guessed_each_stage_lowers_the_objective(monkeypatch):
    monkeypatch.setattr(transductive, "GROWTH", 1)
    U, _ = bands(0)
    stages = TransductiveSVC(1, RBF(1)).fit(X, y, U).stages_
    objectives = [stage.svm.objective_ for stage in stages]
    assert len(objectives) > 2 and (np.diff(objectives[1:]) < 0).all()


def test_fails_when_the_gap_is_not_where_the_classes_meet():
    U, test = bands(0)[0], bands(1, 500, 500)[0]
    truth = y[(test[:, 0] > 0).astype(int)]  # left against right, across both bands
    assert TransductiveSVC().fit(X, y, U).score(test, truth) < 0.6
    assert SVC().fit(X, y).score(test, truth) > 0.7


def test_unequal_classes_need_their_fraction():
    U, truth = bands(0, 80, 20)
    assert np.mean(TransductiveSVC().fit(X, y, U).guesses_ == truth) <= 0.7
    assert (TransductiveSVC(positive_fraction=0.2).fit(X, y, U).guesses_ == truth).all()


def test_stages_replay_the_search():
    U, kernel = bands(0)[0], RBF(2)
    svm = TransductiveSVC(2, kernel, C_unlabelled=0.5).fit(X, y, U)
    first, last = svm.stages_[0], svm.stages_[-1]
    supervised = SVC(2, kernel).fit(X, y).decision_function(U)
    assert first.svm.decision_function(U) == pytest.approx(supervised, abs=1e-5)
    counts = [np.count_nonzero(stage.guesses) for stage in svm.stages_]
    assert counts == sorted(counts) and (counts[0], counts[-1]) == (0, 100)

    peer = libsvm.SVC(gamma=1 / 8, tol=1e-7)
    peer.fit(np.r_[X, U], np.r_[y, svm.guesses_], np.repeat([2, 0.5], [2, 100]))
    assert last.svm.decision_function(U) == pytest.approx(peer.decision_function(U), abs=1e-3)
    assert svm.decision_function(U).tolist() == last.svm.decision_function(U).tolist()


def test_a_guess_is_the_cheapest_with_that_many_positives():
    f = np.random.default_rng(0).normal(size=7)
    rivals = [np.array(s) for s in itertools.product([-1, 1], repeat=7) if s.count(1) == 3]
    assert hinge(transductive.guess(f, 3, 4), f) == pytest.approx(min(hinge(s, f) for s in rivals))


@pytest.mark.parametrize("nothing", [None, [], np.zeros((0, 2))])
def test_without_unlabelled_points_it_is_the_svc(nothing):
    assert TransductiveSVC().fit(X, y, nothing).w_ == pytest.approx(SVC().fit(X, y).w_)


def test_an_unfinished_search_warns(monkeypatch):
    monkeypatch.setattr(transductive, "REFITS", 0)
    with pytest.warns(ConvergenceWarning, match="still changing"):
        TransductiveSVC().fit(X, y, bands(0)[0])


def test_bad_unlabelled_points():
    with pytest.raises(ValueError, match=r"unlabelled points.*3 features"):
        TransductiveSVC().fit(X, y, np.ones((4, 3)))
    with pytest.raises(ValueError, match="Precomputed"):
        TransductiveSVC(kernel=Precomputed()).fit(X @ X.T, y, np.ones((4, 2)))
