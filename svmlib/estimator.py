"""What every estimator shares: scikit-learn's conventions, without depending on it.

An estimator is a dataclass. Its fields are its settings; what `fit` learns ends in an underscore.
"""

import copy
import dataclasses
from typing import Any, Self, TypeVar

from .arrays import Labels, Vector
from .errors import NotFittedError
from .inputs import columns
from .metrics import accuracy, r_squared

T = TypeVar("T")


def settings(thing: Any) -> dict[str, Any]:
    """The direct settings of an estimator (ours or scikit-learn's) or of a kernel."""
    if isinstance(thing, type):
        return {}
    if dataclasses.is_dataclass(thing):
        return {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing)}
    return thing.get_params(deep=False) if hasattr(thing, "get_params") else {}


def all_settings(thing: Any) -> dict[str, Any]:
    """The settings, with nested ones under names such as `kernel__sigma`."""
    found = settings(thing)
    for name, value in settings(thing).items():
        found |= {f"{name}__{inner}": v for inner, v in all_settings(value).items()}
    return found


def updates(thing: Any, changes: dict[str, Any]) -> dict[str, Any]:
    """Turn changes such as `kernel__sigma=2` into direct ones, such as `kernel=RBF(2)`."""
    current = settings(thing)
    new: dict[str, Any] = {}
    for key in sorted(changes):  # `kernel` before `kernel__sigma`
        name, _, inner = key.partition("__")
        if name not in current:
            raise ValueError(f"{thing!r} has no setting {name!r}. It has {list(current)}.")
        part = new.get(name, current[name])
        new[name] = clone(part, **{inner: changes[key]}) if inner else changes[key]
    return new


def clone(thing: T, **changes: Any) -> T:
    """An unfitted copy of an estimator or kernel, with some settings changed."""
    if isinstance(thing, type):
        raise ValueError(f"Pass an object such as {thing.__name__}(), not the class itself.")
    if hasattr(thing, "__sklearn_clone__"):  # a Pipeline changes its steps in place: copy again
        fresh = thing.__sklearn_clone__()
        return fresh.set_params(**changes).__sklearn_clone__() if changes else fresh
    if not (dataclasses.is_dataclass(thing) or settings(thing) or changes):
        return copy.deepcopy(thing)
    return type(thing)(**settings(thing) | updates(thing, changes))


class Estimator:
    """Base of everything with a `fit`."""

    def __init_subclass__(cls) -> None:
        columns.watch(cls)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return all_settings(self) if deep else settings(self)

    def set_params(self, **changes: Any) -> Self:
        vars(self).update(updates(self, changes))
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            name = type(self).__name__
            raise NotFittedError(f"This {name} is not fitted yet. Call its fit method first.")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags  # only scikit-learn calls this method

        tags = Tags(estimator_type=None, target_tags=TargetTags(required=False))
        tags.input_tags.pairwise = takes_gram(self)
        return tags


def takes_gram(estimator: Any) -> bool:
    """Is this estimator's X a Gram matrix, so that a subset must drop columns as well as rows?"""
    kernels = (v for name, v in all_settings(estimator).items() if name.endswith("kernel"))
    return any(getattr(kernel, "precomputed", str(kernel) == "precomputed") for kernel in kernels)


class Classifier(Estimator):
    """Predicts from `decision_function`: by sign for one score, by argmax for a score per class."""

    classes_: Labels

    def decision_function(self, X: Any) -> Vector:
        raise NotImplementedError

    def predict(self, X: Any) -> Labels:
        f = self.decision_function(X)
        return self.classes_[(f >= 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)]

    def score(self, X: Any, y: Any) -> float:
        """The fraction of samples classified correctly."""
        return accuracy(y, self.predict(X))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.target_tags.required = "classifier", True
        tags.classifier_tags = ClassifierTags(multi_class=not isinstance(self, BinaryClassifier))
        return tags


class BinaryClassifier(Classifier):
    """A classifier for exactly two classes. The larger label is +1, and f(x) = 0 goes to it."""


class Regressor(Estimator):
    """Predicts a number."""

    def predict(self, X: Any) -> Vector:
        raise NotImplementedError

    def score(self, X: Any, y: Any) -> float:
        """R²: 1 for perfect predictions, 0 for always predicting the mean."""
        return r_squared(y, self.predict(X))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.target_tags.required = "regressor", True
        tags.regressor_tags = RegressorTags()
        return tags


class Transformer(Estimator):
    """Turns samples into new features."""

    def fit(self, X: Any, y: Any = None) -> Self:
        raise NotImplementedError

    def transform(self, X: Any) -> Vector:
        raise NotImplementedError

    def fit_transform(self, X: Any, y: Any = None) -> Vector:
        return self.fit(X, y).transform(X)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        tags = super().__sklearn_tags__()
        tags.transformer_tags = TransformerTags()
        return tags
