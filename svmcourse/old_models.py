"""Reads models that release 1.0.0 pickled. Those held private classes, which have since gone."""

import pickle
from functools import cache, partial
from typing import IO, Any

import numpy as np

import svmlib
from svmlib.base import Estimator
from svmlib.beyond.counting import CountIndex

MOVED = {"svmlib.algebra", "svmlib.decomposition"}  # their classes are now public in svmlib
GONE = {"svmlib.distances", "svmlib.sharing.support"}


def load(file: IO[bytes]) -> Any:
    """Like `pickle.load`. It can run any code too, so give it only files that you trust."""
    return Reader(file).load()


class Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module in MOVED:
            return getattr(svmlib, name)
        if module in GONE or (module, name) == ("svmlib.kernels", "pick"):
            return Remains
        if module == "svmlib.expansion":
            return OldExpansion
        if (module, name) == ("builtins", "getattr"):  # how a bound method is stored
            return lambda owner, method: Remains if method == "_rows" else getattr(owner, method)
        found = super().find_class(module, name)
        return old(found) if Estimator in getattr(found, "__mro__", ()) else found


class Remains:
    """Holds the attributes of an object whose class is gone."""


class OldExpansion:
    def __setstate__(self, state: dict[str, Any]) -> None:
        kernel, width = state["kernel"], state["like"].shape[-1] * state["kernel"].precomputed
        new = svmlib.Expansion(kernel, vectors(state["k"]), state["beta"], state["b"], width)
        self.__class__, self.__dict__ = type(new), vars(new)  # type: ignore[assignment]


def vectors(k: Any) -> Any:
    """The samples B behind the function A ↦ k(A, B)."""
    if isinstance(k, partial):  # a sum, a product or a normalised kernel has them in its first part
        return vectors(k.args[0]) if k.args else next(iter(k.keywords.values()))
    if isinstance(k, CountIndex):  # it lists a repeated sample once: find each column's by distance
        counted: Any = vars(k)["counted"]
        samples: Any = np.fromiter(counted, dtype="O")
        squares = np.array([counts @ counts for _, counts in counted.values()])
        return samples[(squares[:, None] - 2 * k(samples)).argmin(axis=0)]
    return k.B


@cache
def old(kind: type) -> type:
    """A class whose objects turn into `kind` as they get their attributes."""

    def restore(model: Any, state: dict[str, Any]) -> None:
        state = {name: value for name, value in state.items() if name not in ("_shared", "_like")}
        if "_expansion" in state:
            state["expansion_"] = state.pop("_expansion")
        if "_L" in state:
            state["_inverse"] = np.linalg.inv(state.pop("_L"))
        model.__class__ = kind
        getattr(model, "__setstate__", vars(model).update)(state)

    return type(kind.__name__, (kind,), {"__setstate__": restore})
