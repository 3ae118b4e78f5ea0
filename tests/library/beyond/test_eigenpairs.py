"""The top eigenpairs of matrices whose spectra are known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlib.beyond.pca import top_eigenpairs

M = 300
SPECTRA = {
    "decaying": 0.8 ** np.arange(M),
    "repeated": np.r_[5, 5, 5, 5, np.linspace(1, 0, M - 4)],
    "flat": 1 + 1e-6 * np.linspace(1, 0, M),
    "identity": np.ones(M),
    "rank one": np.r_[1e9, np.zeros(M - 1)],
    "zero": np.zeros(M),
    "indefinite": np.r_[3, 2, 1, np.zeros(M - 6), -10, -20, -30],
}


@pytest.mark.parametrize("n", [1, 3, 40])
@pytest.mark.parametrize("name", SPECTRA)
def test_top_eigenpairs(name, n):
    spectrum = SPECTRA[name]
    U = np.linalg.qr(np.random.default_rng(1).normal(size=(M, M))).Q
    for K in (U * spectrum @ U.T, np.diag(spectrum)):
        values, V = top_eigenpairs(K, n)
        assert_allclose(values, spectrum[:n], atol=1e-10 * spectrum[0])
        assert_allclose(K @ V, V * values, atol=1e-9 * spectrum[0])
        assert_allclose(V.T @ V, np.eye(n), atol=1e-10)
