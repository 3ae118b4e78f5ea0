"""Checks a function that the reader wrote against the solution, and names the likely mistake."""

import copy
import numbers
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from inspect import signature
from typing import Any, NamedTuple

import numpy as np

from ..source import fenced, pasteable, show

Function = Callable[..., Any]

CORRECT, WRONG, NOT_ATTEMPTED = "✓ Correct", "✗ Not yet", "○ Not attempted"


class Verdict(NamedTuple):
    status: str
    message: str
    evidence: str = ""  # the input on which the function failed, and what came of it


@dataclass(frozen=True)
class Exercise:
    """`cases` are argument tuples, simplest first. `mistakes` maps a message to the wrong
    function that earns it; the reader gets the message if theirs agrees with that one throughout.
    """

    solution: Function
    cases: Sequence[tuple[Any, ...]]
    hint: str
    mistakes: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.solution.__name__

    def check(self, function: Function) -> None:
        """Show how the reader's function did, with the hint and the solution folded below."""
        status, message, evidence = self.grade(function)
        parts = [f"**{status}.** {message}", fenced(evidence, "text") if evidence else ""]
        if status != CORRECT:
            parts.append(folded("Hint", self.hint))
        parts.append(folded("Solution", fenced(pasteable(self.solution))))
        show("\n\n".join(filter(None, parts)), f"{status}. {message}\n{evidence}".strip())

    def use(self, function: Function | None) -> Function:
        """The reader's function if it is correct, or else the solution. Says which."""
        theirs = function is not self.solution  # a cell that is run again passes the stand-in back
        status = self.grade(function).status if function and theirs else NOT_ATTEMPTED
        if function and status == CORRECT:
            print(f"{self.name}: using yours.")
            return in_form_of(attempt(self.solution, self.cases[0]), function)
        reason = "not attempted" if status == NOT_ATTEMPTED else "yours does not pass yet"
        print(f"{self.name}: {reason}, so the solution stands in.")
        return self.solution

    def grade(self, function: Function) -> Verdict:
        answers = self._run(function)
        if all(is_blank(answer) for answer in answers):
            return Verdict(
                NOT_ATTEMPTED, "Replace the `...` with your code and run the cell again."
            )
        for case, answer, right in zip(self.cases, answers, self._run(self.solution), strict=True):
            if not agree(answer, right):
                message = self._diagnose(answers) or describe(answer, right)
                return Verdict(WRONG, message, self._evidence(case, answer, right))
        return Verdict(CORRECT, f"`{self.name}` is right on all {len(self.cases)} test inputs.")

    def _run(self, function: Function) -> list[Any]:
        return [attempt(function, case) for case in self.cases]

    def _diagnose(self, answers: list[Any]) -> str | None:
        for message, mistake in self.mistakes.items():
            if all(map(agree, answers, self._run(mistake))):
                return message
        return None

    def _evidence(self, case: tuple[Any, ...], answer: Any, right: Any) -> str:
        rows = [*zip(signature(self.solution).parameters, case, strict=False)]
        rows += [("expected", right), ("yours", answer)]
        return "\n".join(f"{name:>9} = {brief(value)}" for name, value in rows)


class Overwrote(Exception):
    """Stands in for the answer of a function that changed its arguments."""


def attempt(function: Function, case: tuple[Any, ...]) -> Any:
    """What the function returns, or the exception that it raises."""
    arguments = copy.deepcopy(case)
    try:
        with np.errstate(all="ignore"):
            answer = function(*arguments)
    except Exception as error:
        return error
    arrays = [(a, b) for a, b in zip(arguments, case, strict=True) if isinstance(b, np.ndarray)]
    return answer if all(np.array_equal(*pair) for pair in arrays) else Overwrote()


def in_form_of(example: Any, function: Function) -> Function:
    """The check lets a list stand for an array, and 1 for True. Later cells would not."""

    def convert(answer: Any, like: Any) -> Any:
        if isinstance(like, tuple) and len(like) == len(answer):
            return tuple(map(convert, answer, like))
        if isinstance(like, np.ndarray):
            return np.asarray(answer, dtype=bool if like.dtype == bool else None)
        return answer

    return wraps(function)(lambda *args, **named: convert(function(*args, **named), example))


def is_blank(answer: Any) -> bool:
    return answer is ... or isinstance(answer, NotImplementedError)


def agree(answer: Any, right: Any) -> bool:
    """Equal in structure, and in numbers up to rounding. A list may stand for an array."""
    if isinstance(right, Exception):
        return type(answer) is type(right)
    if isinstance(right, Mapping):
        same_keys = isinstance(answer, Mapping) and answer.keys() == right.keys()
        return same_keys and all(agree(answer[key], right[key]) for key in right)
    answer, right = (v.tolist() if hasattr(v, "tolist") else v for v in (answer, right))
    if isinstance(right, list | tuple):
        same_length = isinstance(answer, list | tuple) and len(answer) == len(right)
        return same_length and all(map(agree, answer, right))
    if isinstance(right, numbers.Real) and isinstance(answer, numbers.Real):
        return bool(np.isclose(float(answer), float(right), rtol=1e-6, atol=1e-9, equal_nan=True))
    return type(answer) is type(right) and bool(answer == right)


def describe(answer: Any, right: Any) -> str:
    """What can be said of a wrong answer that matches no known mistake."""
    if isinstance(answer, Overwrote):
        return "Your function changes an array that it was given. Work on a `.copy()` of it."
    if isinstance(answer, Exception):
        return "Your function raised an error on this input."
    if answer is None:
        return "Your function returns nothing. Is `return` missing?"
    if isinstance(right, tuple) and not (isinstance(answer, tuple) and len(answer) == len(right)):
        return f"Return {len(right)} things, separated by commas."
    numeric = np.ndarray | numbers.Real
    if isinstance(right, numeric) and isinstance(answer, numeric):
        found, wanted = np.shape(np.asarray(answer)), np.shape(np.asarray(right))
        if found != wanted:
            return f"Your answer has shape {found}, but it should have shape {wanted}."
    return "Your answer differs on this input. Try it on paper."


def brief(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, tuple):
        return ", ".join(map(brief, value))
    if isinstance(value, np.ndarray):
        value = np.array2string(value, precision=4, separator=", ", threshold=30)
        return " ".join(value.split())
    if isinstance(value, float):
        return f"{value:.6g}"
    return repr(value.item() if isinstance(value, np.generic) else value)[:300]


def folded(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"
