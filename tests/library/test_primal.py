import math

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from support.primal_problems import QUIRKS, hard_problem, optimum, soft_problem

from svmlib import ConvergenceWarning, NotFittedError
from svmlib.primal import PrimalSVC, hinge, hinge_subgradient, minibatches, objective, sgd
from svmlib.sgd.coordinates import Rescaling
from svmlib.sgd.floor import floor

SHAPES = [(2, 1), (5, 3), (150, 2), (200, 12), (25, 80)]


def blobs(m=60, d=2, shift=1.0):
    y = np.resize([-1.0, 1.0], m)
    return np.random.default_rng(0).normal(size=(m, d)) + shift * y[:, None] + 5, y


def test_the_small_functions_by_hand():
    w, b, X, y = (
        np.array([2.0]),
        -1.0,
        np.array([[0.0], [0.75], [3], [2]]),
        np.array([-1, 1, 1, -1]),
    )
    assert hinge(w, b, X, y).tolist() == [0, 0.5, 0, 4]
    assert objective(w, b, X, y, 10) == 47
    dw, db = hinge_subgradient(w, b, X, y)
    assert (dw.tolist(), db) == ([1.25], 0)


@pytest.mark.parametrize(("m", "size", "n"), [(10, 3, 4), (10, 128, 2), (5, 1, 5), (1, 9, 1)])
def test_minibatches_deal_every_sample_once_per_pass(m, size, n):
    batches = minibatches(m, size, np.random.default_rng(0))
    for _ in range(2):
        dealt = [next(batches) for _ in range(n)]
        assert sorted(np.concatenate(dealt)) == list(range(m))
        assert max(map(len, dealt)) <= size


def test_plain_sgd_needs_no_help_on_tidy_data():
    X, y = blobs()
    X -= X.mean(axis=0)
    rates = np.linspace(0.02, 0, 2000)
    *_, (w, b) = sgd(np.zeros(2), 0.0, X, y, 1.0, rates, 32, np.random.default_rng(0))
    assert objective(w, b, X, y, 1) == pytest.approx(optimum(X, y, 1), rel=0.01)


@pytest.mark.parametrize("C", [0.1, 1, 10])
@pytest.mark.parametrize("quirk", QUIRKS)
def test_soft_margin_is_within_one_percent(quirk, C):
    rng = np.random.default_rng([*quirk.encode(), int(10 * C)])
    for m, d in SHAPES:
        X, y = soft_problem(quirk, m, d, rng)
        svm = PrimalSVC(C).fit(X, y)
        assert 0.999 < objective(svm.w_, svm.b_, X, y, C) / optimum(X, y, C) < 1.01


@pytest.mark.parametrize("quirk", QUIRKS)
def test_hard_margin_is_nearly_the_widest(quirk):
    rng = np.random.default_rng([*quirk.encode()])
    for m, d in SHAPES:
        X, y = hard_problem(quirk, m, d, rng)
        svm = PrimalSVC(math.inf).fit(X, y)
        assert (y * svm.decision_function(X)).min() == pytest.approx(1)
        assert math.sqrt(2 * optimum(X, y, math.inf)) / np.linalg.norm(svm.w_) > 0.99


@pytest.mark.parametrize(
    ("quirk", "m", "d", "seed"),
    [("rare features", 500, 30, 2451), ("constant columns", 400, 1, 259), ("plain", 300, 400, 0)],
)
def test_hard_margins_that_stall_a_simpler_schedule(quirk, m, d, seed):
    X, y = hard_problem(quirk, m, d, np.random.default_rng(seed))
    w = PrimalSVC(math.inf).fit(X, y).w_
    assert w @ w / 2 < 1.01 * optimum(X, y, math.inf)


@pytest.mark.parametrize("standardised", [False, True])
def test_breast_cancer(standardised):
    X, y = load_breast_cancer(return_X_y=True)
    X, y = X / X.std(axis=0) if standardised else X, 2.0 * y - 1
    svm = PrimalSVC(10).fit(X, y)
    assert objective(svm.w_, svm.b_, X, y, 10) < 1.01 * optimum(X, y, 10)


@pytest.mark.parametrize(("C", "shift"), [(1, 0.5), (math.inf, 3)])
def test_more_samples_than_a_round_looks_at(C, shift):
    X, y = blobs(200, 3, shift)  # 300 copies of each sample at C/300 have the same optimum
    svm = PrimalSVC(C / 300).fit(np.tile(X, (300, 1)), np.tile(y, 300))
    assert objective(svm.w_, svm.b_, X, y, 1) < 1.01 * optimum(X, y, C)


def test_b_is_not_penalised():
    svm = PrimalSVC(10).fit([[101, 1], [103, 1]], ["no", "yes"])
    assert [*svm.w_, svm.b_] == pytest.approx([1, 0, -102], rel=0.01, abs=1e-9)
    assert svm.predict([[0, 0], [200, 0]]).tolist() == ["no", "yes"]


def test_identical_samples_go_to_the_larger_class():
    assert PrimalSVC().fit(np.full((5, 2), 0.1), [0, 1, 1, 1, 0]).b_ == pytest.approx(1, abs=0.05)


def test_the_seed_decides_the_path():
    first, again, other = (PrimalSVC(seed=seed).fit(*blobs()).w_.tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("d", [2, 100])
@pytest.mark.parametrize("C", [1, math.inf])
def test_history_replays_in_the_callers_coordinates(C, d):
    X, y = blobs(d=d, shift=3)
    svm = PrimalSVC(C).fit(X, y)
    steps = [shot.step for shot in svm.history_]
    assert steps[:10] == list(range(10))
    assert steps == sorted(set(steps))
    assert steps[-1] == svm.n_steps_
    assert (svm.history_[-1].w.tolist(), svm.history_[-1].b) == (svm.w_.tolist(), svm.b_)
    for _, w, b, C_then, value in svm.history_:
        assert value == pytest.approx(objective(w, b, X, y, C_then))


@pytest.mark.parametrize("max_steps", [1, 30])
def test_warns_when_stopped_early(max_steps):
    with pytest.warns(ConvergenceWarning, match="still be falling"):
        svm = PrimalSVC(10, max_steps=max_steps).fit(*blobs())
    assert svm.n_steps_ == max_steps


@pytest.mark.parametrize("data", [blobs(shift=0.3), ([[1], [1]], [0, 1])])
def test_warns_soon_when_there_is_no_separator(data):
    with pytest.warns(ConvergenceWarning, match="no separator"):
        svm = PrimalSVC(math.inf).fit(*data)
    assert svm.n_steps_ < 10_000
    assert len(svm.history_) < 200
    assert np.isfinite(svm.w_).all()


def test_the_floor_is_never_above_the_optimum():
    X, y = blobs(6, shift=0.3)
    guesses = np.random.default_rng(0).exponential(size=(500, 6)) ** 2
    highest = max(floor(alpha, X, y, 1) for alpha in guesses)
    assert 0.5 < highest / optimum(X, y, 1) <= 1


@pytest.mark.parametrize(("m", "d", "rank"), [(30, 4, 99), (4, 30, 99), (60, 50, 5)])
def test_rescaling_divides_by_the_curvature(m, d, rank):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, 3)) @ rng.normal(size=(3, d)) + 2
    weight, gradient, A = rng.random(m), rng.normal(size=d + 1), np.c_[X, np.ones(m)]
    curvature = np.diag([1] * d + [0]) + A.T * weight @ A
    step = np.append(*Rescaling(X, weight, rank, rng)(gradient[:-1], gradient[-1]))
    np.testing.assert_allclose(curvature @ step, gradient, atol=1e-8)


@pytest.mark.parametrize(
    "setting", [{"C": 0}, {"C": math.nan}, {"batch_size": 0}, {"max_steps": 1.5}, {"seed": -1}]
)
def test_bad_settings_are_named(setting):
    svm = PrimalSVC(**setting)
    with pytest.raises(ValueError, match=next(iter(setting))):
        svm.fit(*blobs())
    with pytest.raises(NotFittedError):
        svm.predict([[0, 0]])


def test_entries_too_large_to_square_are_refused():
    with pytest.raises(ValueError, match="Rescale"):
        PrimalSVC().fit([[1e200], [-1e200]], [0, 1])


def test_many_support_vectors_in_many_dimensions_are_proved_soon():
    X, y = blobs(600, 900, shift=0.05)
    assert PrimalSVC().fit(X, y).n_steps_ < 1000  # and without a ConvergenceWarning


def test_a_great_many_ties_at_the_margin_do_not_stall_the_fit():
    X, y = soft_problem("rare features", 100_000, 10, np.random.default_rng(218))
    assert PrimalSVC(10).fit(X, y).n_steps_ < 20_000  # and without a ConvergenceWarning
