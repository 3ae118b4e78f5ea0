import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.svm_problems import blobs, kkt_violation, qp_optimum

from svmlib.base.expansion import Expansion
from svmlib.dual import solve, solve_all
from svmlib.kernels import RBF, Linear, Polynomial
from svmlib.solver import Gram, Problem, gram
from svmlib.svc import SVC


@pytest.mark.parametrize("seed", range(36))
def test_any_box_and_total_agree_with_a_qp_solver(seed):
    rng = np.random.default_rng(seed)
    X, kernel = rng.normal(size=(30, 2)), [Linear(), RBF(1), Polynomial(2)][seed % 3]
    copies = 1 + seed % 2
    n, K = 30 * copies, np.tile(kernel(X), (copies, copies))
    p, lo = rng.normal(size=n), rng.normal(size=n)
    hi = lo + rng.choice([0, 0.1, 10], n)
    total, start = rng.uniform(lo.sum(), hi.sum()), 5 * rng.normal(size=n) if seed % 4 else None
    found = solve(Gram(kernel, X), p, lo, hi, total, start=start)
    best = qp_optimum(K, p, lo, hi, total)
    assert (lo <= found.beta).all() and (found.beta <= hi).all()
    assert found.beta.sum() == pytest.approx(total)
    assert found.objective == pytest.approx(p @ best - best @ K @ best / 2, rel=1e-7)
    assert_allclose((p - K @ found.beta)[(lo < found.beta) & (found.beta < hi)], found.b, atol=2e-6)
    assert found.gap < 1e-6


def test_a_warm_start_saves_steps_and_is_left_untouched():
    X, y = blobs(600)
    problem = Gram(RBF(1), X), y, np.minimum(y, 0), np.maximum(y, 0)
    cold = solve(*problem, tol=1e-8)
    start = cold.beta.copy()
    assert solve(*problem, start=start).steps == 0 < cold.steps
    solve(*problem[:2], 2 * problem[2], 2 * problem[3], start=start)
    assert (start == cold.beta).all()


@pytest.mark.parametrize("seed", range(12))
def test_problems_of_all_sizes_solved_abreast_agree_with_a_qp_solver(seed):
    rng = np.random.default_rng(seed)
    X, kernel = rng.normal(size=(60, 2)), [Linear(), RBF(1), Polynomial(2)][seed % 3]
    problems = []
    for n in rng.integers(2, 60, 9):
        y, C = np.resize([1.0, -1.0], n), 10 ** rng.uniform(-2, 3)
        problems.append(Problem(rng.permutation(60)[:n], y, *np.sort([0 * y, C * y], axis=0)))
    solutions = solve_all(Gram(kernel, X), problems)
    for (rows, p, lo, hi, *_), found in zip(problems, solutions, strict=True):
        best = qp_optimum(K := kernel(X[rows]), p, lo, hi, 0)
        assert found.objective == pytest.approx(p @ best - best @ K @ best / 2, rel=1e-6)


@pytest.mark.parametrize("d", [2, 40])
@pytest.mark.parametrize("limit", ["WIDE", "TAME"])
def test_every_way_to_the_gram_matrix_gives_one_answer(monkeypatch, d, limit):
    X, y = blobs(1300, d)
    usual = SVC(1, RBF(d**0.5)).fit(X, y)
    monkeypatch.setattr(gram, limit, 0)
    other = SVC(1, RBF(d**0.5)).fit(X, y)
    assert_allclose(other.decision_function(X), usual.decision_function(X), atol=1e-5)


def test_hundreds_of_free_multipliers():
    X, y = blobs(1500, 10)
    svm = SVC(10, RBF(1)).fit(X, y)
    assert ((svm.alpha_ > 0) & (svm.alpha_ < 10)).sum() > 700
    assert kkt_violation(svm, X, y, 10) < 1.1e-6


@pytest.mark.parametrize("kernel", [Linear(), RBF(1)])
def test_memory_is_bounded(kernel):
    X, y = blobs(8000, apart=1.5)  # the whole Gram matrix would take 512 MB
    tracemalloc.start()
    violation = kkt_violation(SVC(1, kernel).fit(X, y), X, y, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert violation < 1.1e-6 and peak < 60e6


def test_expansion_in_blocks_is_the_plain_sum():
    rng = np.random.default_rng(0)
    X, A, beta = rng.normal(size=(500, 2)), rng.normal(size=(999, 2)), rng.normal(size=(500, 3))
    beta[::3] = 0
    b = np.array([1.0, 2.0, 3.0])
    assert_allclose(Expansion.of(RBF(1), X, beta, b)(A), RBF(1)(A, X) @ beta + b)
    assert_allclose(Expansion.of(RBF(1), X, np.zeros(500), 2.0)(A), 2)
