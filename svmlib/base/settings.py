"""Reading and changing the settings of an estimator, ours or scikit-learn's, or of a kernel."""

import copy
import dataclasses
from typing import Any, TypeVar

T = TypeVar("T")


def settings(thing: Any) -> dict[str, Any]:
    """The direct settings."""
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
    """An unfitted copy, with some settings changed."""
    if isinstance(thing, type):
        raise ValueError(f"Pass an object such as {thing.__name__}(), not the class itself.")
    if hasattr(thing, "__sklearn_clone__"):  # a Pipeline changes its steps in place: copy again
        fresh = thing.__sklearn_clone__()
        return fresh.set_params(**changes).__sklearn_clone__() if changes else fresh
    if not (dataclasses.is_dataclass(thing) or settings(thing) or changes):
        return copy.deepcopy(thing)
    return type(thing)(**settings(thing) | updates(thing, changes))


def innermost(model: Any) -> Any:
    """The model inside the wrappers, such as the SVC of Scaled(OneVsOne(SVC()))."""
    return innermost(getattr(model, name)) if (name := getattr(model, "wraps", None)) else model


def with_settings(model: Any, choice: dict[str, Any]) -> Any:
    """An unfitted copy. A setting that a wrapper lacks goes to the model inside it."""
    return clone(model, **{full_name(model, name): value for name, value in choice.items()})


def full_name(model: Any, name: str) -> str:
    inside = getattr(model, "wraps", None)
    if inside is None or name.partition("__")[0] in settings(model):
        return name
    return f"{inside}__{full_name(getattr(model, inside), name)}"


def takes_gram(model: Any) -> bool:
    """Is this model's X a Gram matrix, so that a subset must drop columns as well as rows?"""
    kernels = (v for name, v in all_settings(model).items() if name.endswith("kernel"))
    return any(getattr(kernel, "precomputed", str(kernel) == "precomputed") for kernel in kernels)


def written_for(cls: type, shortcut: str, method: str) -> bool:
    """Has the class this shortcut, with no subclass since having replaced the method itself?"""
    first: Any = next((vars(c) for c in cls.__mro__ if {shortcut, method} & vars(c).keys()), {})
    return shortcut in first
