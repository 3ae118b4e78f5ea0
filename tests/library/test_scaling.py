import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from svmlib import RBF, Precomputed
from svmlib.base.settings import clone
from svmlib.scaling import Scaled, Standardizer
from svmlib.svc import SVC

rng = np.random.default_rng(0)
X = rng.normal(size=(50, 4)) * [1e-20, 1, 1e6, 1] + [0, 5, 0, 1e9]
y = X[:, 0] > 0


def test_agrees_with_scikit_learn_and_inverts():
    scaler = Standardizer().fit(X[:30])
    Z = scaler.transform(X[30:])
    np.testing.assert_allclose(Z, StandardScaler().fit(X[:30]).transform(X[30:]), atol=1e-5)
    np.testing.assert_allclose(scaler.inverse_transform(Z), X[30:])


@pytest.mark.parametrize("value", [0.0, 0.1, 0.3, -7e-9, 1e17 / 3])
@pytest.mark.parametrize("m", [1, 7, 100_000])
def test_a_column_constant_up_to_rounding_stays_near_zero(value, m):
    t = np.random.default_rng(0).uniform(1, 2, m)
    table = np.column_stack([value * t / t, np.full(m, value), value * t * (1 / t)])
    assert abs(Standardizer().fit_transform(table)).max() < 1e-9


def test_scaled_takes_samples_in_their_original_units():
    model = Scaled(SVC(kernel=RBF(2.0))).fit(X, y)
    Z = StandardScaler().fit_transform(X)
    expected = SVC(kernel=RBF(2.0)).fit(Z, y).decision_function(Z)
    np.testing.assert_allclose(model.decision_function(X), expected, atol=1e-4)
    assert model.score(X, y) > 0.9


def test_scaled_has_a_decision_function_only_if_its_model_has():
    assert not hasattr(Scaled(KNeighborsClassifier()), "decision_function")


def test_a_clone_is_not_fitted():
    assert not hasattr(clone(Standardizer().fit(X)), "mean_")


def test_a_gram_matrix_is_not_scaled():
    with pytest.raises(ValueError, match="cannot be scaled"):
        Scaled(SVC(kernel=Precomputed())).fit(np.eye(2), [0, 1])
