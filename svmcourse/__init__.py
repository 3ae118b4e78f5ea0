"""What the notebooks need besides mathematics: data, pictures, labs and exercises."""

import sys
from typing import Any

if "ipykernel" in sys.modules:
    # BLAS threads wait for each other, so a browser on one core would hold all of them up.
    import numpy  # BLAS must be loaded before it can be limited
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, "blas")


def __getattr__(name: str) -> Any:
    """`svmcourse.load_table`, imported on first use: its parsers would slow every notebook."""
    if name != "load_table":
        raise AttributeError(f"module 'svmcourse' has no attribute {name!r}")
    from .tables import load_table

    return load_table
