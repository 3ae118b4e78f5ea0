"""Calls a reader's function, which may fail, print without end or never return."""

import copy
import ctypes
import inspect
import linecache
import threading
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from IPython.utils.capture import capture_output

Function = Callable[..., Any]
Case = tuple[Any, ...]

PATIENCE = 3  # seconds for one case, on which a right answer needs milliseconds


class Attempt(NamedTuple):
    answer: Any  # what the function returned, or the exception that it raised
    printed: str


class Overwrote(Exception):
    """Stands in for the answer of a function that changed its arguments."""


class Endless(BaseException):
    """Stops a function that takes too long, and stands in for its answer."""


def outcome(function: Function, case: Case) -> Any:
    """What the function returns, or the exception that it raises."""
    arguments = copy.deepcopy(case)
    try:
        with np.errstate(all="ignore"):
            answer = function(*arguments)
    except BaseException as error:
        return error
    arrays = [(a, b) for a, b in zip(arguments, case, strict=True) if isinstance(b, np.ndarray)]
    return answer if all(np.array_equal(*pair) for pair in arrays) else Overwrote()


def attempt(function: Function, case: Case) -> Attempt:
    """The outcome, or `Endless` if there is none in time. Nothing reaches the cell's output."""
    answers: list[Any] = []
    worker = threading.Thread(target=lambda: answers.append(outcome(function, case)), daemon=True)
    with capture_output() as output:
        worker.start()
        try:
            worker.join(PATIENCE)
            answer = answers[0] if answers else Endless()
        finally:  # the reader may interrupt the cell, too
            stop(worker, answers)
    return Attempt(answer, output.stdout)


def stop(worker: threading.Thread, answers: list[Any]) -> None:
    """Raise `Endless` inside the thread. It takes many tries to get past a bare `except:`."""
    for _ in range(50):
        if answers:
            return
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Endless))
        worker.join(0.01)


def own_line(error: BaseException, function: Function) -> str:
    """The last line of the reader's own that ran before the error, if there is one."""
    names = getattr(inspect.unwrap(function), "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is names:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            return f"line {number}, in {frame.f_code.co_name}:  {line}"
    return ""
