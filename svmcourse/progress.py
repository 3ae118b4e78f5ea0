"""A progress bar for long searches."""

from collections.abc import Iterable
from typing import Any

from IPython.display import display
from tqdm.notebook import tqdm


def progress(steps: Iterable[Any], **options: Any) -> Iterable[Any]:
    """tqdm's notebook bar. A saved notebook keeps a fixed line in its place, with no timings."""
    bar = tqdm(steps, display=False, **options)
    display(bar.container._repr_mimebundle_() | {"text/plain": "(a progress bar)"}, raw=True)
    return bar
