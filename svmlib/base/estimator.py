"""What every estimator shares: scikit-learn's conventions, without depending on it.

An estimator is a dataclass. Its fields are its settings; what `fit` learns ends in an underscore.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np

from ..arrays import Labels
from . import checks
from .errors import NotFittedError, UndefinedMetricWarning, warn
from .settings import all_settings, settings, takes_gram, updates


class Estimator:
    """Base of everything with a `fit`."""

    kind: ClassVar[str | None] = None  # what scikit-learn calls its estimator type
    wraps: ClassVar[str | None] = None  # the setting that holds another model, if one does

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return all_settings(self) if deep else settings(self)

    def set_params(self, **changes: Any) -> Self:
        vars(self).update(updates(self, changes))
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def _fitted_on(self, X: Any) -> Self:
        """The end of `fit`: note a table's number of columns, and their names if it has any."""
        vars(self).pop("feature_names_in_", None)
        if hasattr(X, "columns"):
            self.feature_names_in_ = np.fromiter(X.columns, dtype=object)
        if (d := checks.width(X)) is not None:
            self.n_features_in_ = d
        return self

    def _check(self, X: Any = None) -> Self:
        """The start of every other method: it is fitted, and X has the columns that it had."""
        if not self.__sklearn_is_fitted__():
            name = type(self).__name__
            raise NotFittedError(f"This {name} is not fitted yet. Call its fit method first.")
        checks.same_columns(X, getattr(self, "feature_names_in_", None))
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this method

        tags = utils.Tags(self.kind, utils.TargetTags(isinstance(self, Classifier | Regressor)))
        tags.input_tags.pairwise = takes_gram(self)
        if isinstance(self, Classifier):
            tags.classifier_tags = utils.ClassifierTags(False, not self.binary, self.multilabel)
        tags.regressor_tags = utils.RegressorTags() if isinstance(self, Regressor) else None
        tags.transformer_tags = utils.TransformerTags() if hasattr(self, "transform") else None
        return tags


def correct(actual: Any, predicted: Any) -> np.ndarray:
    """For each sample, whether its label is right (multilabel: every one of its labels)."""
    actual, predicted = checks.comparable(actual, predicted)
    return (actual == predicted).reshape(len(actual), -1).all(axis=1)


class Classifier(Estimator):
    """Predicts from `decision_function`: by sign for one score, by argmax for a score per class."""

    kind = "classifier"
    binary = multilabel = False  # whether it takes only two classes; several labels to a sample
    classes_: Labels
    decision_function: Callable[..., Any]

    def predict(self, X: Any) -> Labels:
        f = self.decision_function(X)
        return self.classes_[(f >= 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)]

    def score(self, X: Any, y: Any) -> float:
        """The fraction of samples classified correctly."""
        return float(np.mean(correct(y, self.predict(X))))


class BinaryClassifier(Classifier):
    """A classifier for exactly two classes. The larger label is +1, and f(x) = 0 goes to it."""

    binary = True


class Regressor(Estimator):
    """Predicts a number."""

    kind = "regressor"
    predict: Callable[..., Any]

    def score(self, X: Any, y: Any) -> float:
        """R²: 1 for perfect predictions, and 0 for always predicting the mean."""
        predicted = self.predict(X)
        y = checks.targets(y, len(predicted))
        if np.ptp(y) == 0:
            warn("R² is undefined on samples that all have the same y.", UndefinedMetricWarning)
            return np.nan
        return float(1 - np.mean((y - predicted) ** 2) / y.var())
