"""Shows the library's own code in a notebook, so that the two cannot drift apart."""

import ast
import inspect
import textwrap
from typing import Any

from IPython.display import display


def fenced(code: str, language: str = "python") -> str:
    """Markdown that shows the code as it is, whatever it contains."""
    fence = "`" * max(3, code.count("`") + 1)
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def show(markdown: str, plain: str) -> None:
    """Display Markdown, with a line of plain text for viewers that cannot render it."""
    display({"text/markdown": markdown, "text/plain": plain}, raw=True)


def source(thing: Any) -> str:
    return textwrap.dedent(inspect.getsource(thing))


def pasteable(function: Any) -> str:
    """A function's source without the type annotations, whose names a notebook does not have."""
    text = source(function)
    (node,) = ast.parse(text).body
    assert isinstance(node, ast.FunctionDef)
    for argument in node.args.args + node.args.kwonlyargs:
        argument.annotation = None
    signature_end = (node.returns or node).end_lineno
    body = "".join(text.splitlines(keepends=True)[signature_end:])
    return f"def {node.name}({ast.unparse(node.args)}):\n{body}"


def show_source(*things: Any) -> None:
    """Display the source of functions, methods or classes."""
    names = ", ".join(f"{thing.__module__}.{thing.__qualname__}" for thing in things)
    show(fenced("\n\n".join(map(source, things))), f"Source of {names}")
