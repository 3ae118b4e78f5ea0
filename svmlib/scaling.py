"""Put the features on one scale, so that none rules the distances because of its unit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .arrays import Labels, Matrix
from .estimator import Estimator, Transformer, clone, takes_gram
from .inputs import checks

ROUNDING = 64 * np.finfo(float).eps


@dataclass(eq=False)
class Standardizer(Transformer):
    """Gives each feature mean 0 and standard deviation 1 on the training samples."""

    def fit(self, X: Any, y: Any = None) -> Self:
        X = checks.vectors(X)
        self.mean_ = X.mean(axis=0)
        spread = (X - X[0]).std(axis=0)  # the shift changes nothing, but keeps rounding out
        # A constant feature stays at 0: dividing by its spread would only magnify rounding.
        constant = spread <= ROUNDING * abs(self.mean_)
        self.scale_ = np.where(constant, np.maximum(abs(self.mean_), 1), spread)
        return self

    def transform(self, X: Any) -> Matrix:
        self._check_fitted()
        # z = (x − mean) / standard deviation
        return (checks.vectors(X, like=self.mean_[None]) - self.mean_) / self.scale_

    def inverse_transform(self, X: Any) -> Matrix:
        """Back to the original units."""
        self._check_fitted()
        return checks.vectors(X, like=self.mean_[None]) * self.scale_ + self.mean_


@dataclass(eq=False)
class Scaled(Estimator):
    """A model behind a Standardizer of its own. It takes samples in their original units."""

    model: Any

    def fit(self, X: Any, y: Any = None) -> Self:
        if takes_gram(self.model):
            raise ValueError("A Gram matrix cannot be scaled. Scale the features it is made from.")
        standardizer = Standardizer().fit(X)
        self.model_ = clone(self.model).fit(standardizer.transform(X), y)
        self.standardizer_ = standardizer
        return self

    def predict(self, X: Any) -> Labels:
        self._check_fitted()
        return self.model_.predict(self.standardizer_.transform(X))

    @property
    def decision_function(self) -> Callable[[Any], Matrix]:
        """There only if the model has one."""
        if not hasattr(self.model, "decision_function"):
            raise AttributeError(f"{self.model!r} has no decision_function.")
        return self._decision_function

    def _decision_function(self, X: Any) -> Matrix:
        self._check_fitted()
        return self.model_.decision_function(self.standardizer_.transform(X))

    def score(self, X: Any, y: Any) -> float:
        self._check_fitted()
        return self.model_.score(self.standardizer_.transform(X), y)

    @property
    def classes_(self) -> Labels:
        self._check_fitted()
        return self.model_.classes_

    def __sklearn_tags__(self) -> Any:
        return self.model.__sklearn_tags__()
