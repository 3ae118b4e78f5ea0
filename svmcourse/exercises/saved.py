"""Fetches the functions that the reader wrote in an earlier lesson, from its saved notebook."""

import ast
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat


def definitions(notebook: Path) -> dict[str, Any]:
    """The notebook's imports, functions and constants. Nothing else in it is run.

    A missing notebook defines nothing, and a cell or a statement that fails is passed over.
    """
    names: dict[str, Any] = {}
    cells = nbformat.read(notebook, as_version=4).cells if notebook.exists() else []
    for code in (cell.source for cell in cells if cell.cell_type == "code"):
        with suppress(SyntaxError):
            for statement in filter(is_definition, ast.parse(code).body):
                with suppress(Exception):
                    exec(compile(ast.Module([statement], []), notebook.name, "exec"), names)
    return names


def is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Constant | ast.Lambda)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
