import math
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.svm_problems import blobs

from svmlib.kernels import RBF, Linear
from svmlib.smo import objective, pair_step, smo
from svmlib.svc import SVC


@pytest.mark.parametrize("kernel", [Linear(), RBF(1)])
@pytest.mark.parametrize(("C", "apart"), [(0.01, 1), (0.7, 1), (3, 1), (math.inf, 4)])
def test_climbs_to_the_tuned_solvers_answer(kernel, C, apart):
    X, y = blobs(30, apart=apart)
    K, svm = kernel(X), SVC(C, kernel).fit(X, y)
    states = list(smo(K, y, C))
    assert (np.diff([objective(state.alpha, y, K) for state in states]) > -1e-13).all()
    for before, after in pairwise(states):
        assert set(np.flatnonzero(after.alpha != before.alpha)) <= set(after.pair)
        assert after.alpha.min() >= 0 and after.alpha.max() <= C and abs(after.alpha @ y) < 1e-12
    assert states[-1].violation <= 1e-6
    assert_allclose(states[-1].alpha, svm.alpha_, atol=1e-3)
    assert states[-1].b == pytest.approx(svm.b_, abs=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_pair_step_is_the_best_point_on_its_line(seed):
    (X, y), rng = blobs(6, seed=seed), np.random.default_rng(seed)
    X[2] = X[0] if seed % 2 else X[2]  # duplicates give no curvature
    K, alpha, (i, j) = X @ X.T, rng.random(6), rng.permutation(4)[:2]
    before, new = alpha.copy(), pair_step(alpha, y, K, 1.0, i, j)
    line = alpha + np.outer(np.linspace(-1, 1, 201), (np.eye(6)[i] - np.eye(6)[j]) * y)
    inside = line[((line >= 0) & (line <= 1)).all(axis=1)]
    assert objective(new, y, K) >= max(objective(point, y, K) for point in inside) - 1e-12
    assert new.min() >= 0 and new.max() <= 1 and new @ y == pytest.approx(alpha @ y)
    assert (alpha == before).all()


def test_ends_when_there_is_no_optimum():
    X, y = np.c_[[0.0, 1, 2]], np.array([-1.0, 1, -1])
    states = list(smo(X @ X.T, y, math.inf, max_steps=50))
    assert len(states) == 51 and states[-1].violation > 1
