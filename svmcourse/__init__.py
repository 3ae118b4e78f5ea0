"""What the notebooks need besides mathematics: data, pictures, labs and exercises."""

from typing import Any


def __getattr__(name: str) -> Any:
    """`svmcourse.load_table`, imported on first use: its parsers would slow every notebook."""
    if name != "load_table":
        raise AttributeError(f"module 'svmcourse' has no attribute {name!r}")
    from .tables import load_table

    return load_table
