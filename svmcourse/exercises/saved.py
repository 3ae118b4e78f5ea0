"""Fetches the functions that the reader wrote in an earlier lesson, from its saved notebook."""

import ast
import io
import re
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any, NoReturn

import nbformat

from .attempt import Endless, Function, attempt
from .exercise import Exercise


class Blank(NotImplementedError):
    """Raised, with its name, by a stub that the reader has not filled in."""


class Unreadable(Exception):
    """Raised, with the reason, in place of a function that could not be loaded."""


def yours(lesson: str, exercise: Exercise) -> Function:
    """The reader's function from a lesson in this folder, or else the solution. Says which."""
    function = fetch(Path(f"{lesson}.ipynb"), exercise.name)
    print(f"lesson {lesson[:2]},", end=" ")
    for case in exercise.cases:
        if reason := obstacle(attempt(function, case).answer, exercise.name):
            print(f"{exercise.name}: the solution stands in.\n    {reason}")
            return exercise.solution
    return exercise.use(function)


def obstacle(answer: Any, name: str) -> str | None:
    """What kept the function from answering, unless it is simply not attempted."""
    if isinstance(answer, Unreadable):
        return str(answer)
    if isinstance(answer, Endless):
        return "Yours never ends."
    if isinstance(answer, Blank) and str(answer) != name:
        return f"Yours calls {answer}, which you have not written yet."
    if isinstance(answer, NameError) and answer.name:
        return (
            f"Yours uses {answer.name}, which is unknown here. Only imports, functions and plain "
            "numbers come along from a notebook, so work it out inside your function."
        )
    return None


def fetch(notebook: Path, name: str) -> Function:
    """The function of that name. If there is none, one that raises the reason."""
    if not code_cells(notebook):
        return raising(Unreadable(f"{notebook.name} is not in this folder, or cannot be read."))
    names = definitions(notebook)
    function = names.get(name)
    # As in its own notebook, it may call an earlier exercise for which the solution stands in.
    with redirect_stdout(io.StringIO()):
        for statement in filter(is_stand_in, statements(notebook)):
            with suppress(Exception):
                run(statement, names)
    return function or raising(Unreadable(f"{notebook.name} has no function of that name."))


def definitions(notebook: Path) -> dict[str, Any]:
    """The notebook's imports, functions and constants. Nothing else in it is run."""
    names: dict[str, Any] = {}
    for statement in statements(notebook):
        if isinstance(statement, tuple):
            name, reason = statement
            names[name] = raising(reason)
        elif is_definition(statement):
            try:
                run(statement, names)
            except Exception as error:
                if isinstance(statement, ast.FunctionDef):  # a default value is unknown
                    names[statement.name] = raising(error)
    return names


def statements(notebook: Path) -> Iterator[ast.stmt | tuple[str, Exception]]:
    """The statements in order. A function that cannot run comes as its name and the reason."""
    for code in code_cells(notebook):
        try:
            body = ast.parse(code).body
        except SyntaxError as error:
            for name in re.findall(r"(?m)^ *def (\w+)", code):
                where = f"The cell that defines {name} has a syntax error in line {error.lineno}"
                yield name, Unreadable(f"{where}: {error.msg}.")
            continue
        for statement in body:
            if isinstance(statement, ast.FunctionDef) and is_stub(statement):
                yield statement.name, Blank(statement.name)
            else:
                yield statement


def code_cells(notebook: Path) -> list[str]:
    """Without IPython's % and ! lines. A missing or damaged notebook has none."""
    try:
        cells = nbformat.read(notebook, as_version=4).cells
    except (OSError, ValueError):
        return []
    return [re.sub(r"(?m)^[%!].*", "", cell.source) for cell in cells if cell.cell_type == "code"]


def is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        needs_names = any(isinstance(node, ast.Name) for node in ast.walk(statement.value))
        return isinstance(statement.value, ast.Lambda) or not needs_names
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)


def is_stub(function: ast.FunctionDef) -> bool:
    return [ast.unparse(s) for s in function.body if not isinstance(s, ast.Expr)] == ["return ..."]


def is_stand_in(statement: object) -> bool:
    """Is it like `room = exercises.limits.use(room)`?"""
    pattern = r"\w+ = exercises\.\w+\.use\(\w+\)"
    return isinstance(statement, ast.Assign) and bool(re.fullmatch(pattern, ast.unparse(statement)))


def run(statement: Any, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), "<saved notebook>", "exec"), names)


def raising(error: Exception) -> Function:
    def fail(*_: Any, **__: Any) -> NoReturn:
        raise error

    return fail
