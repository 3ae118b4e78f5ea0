"""A student's own copy of the notebooks."""

import shutil
from pathlib import Path

from .paths import NOTEBOOKS


def copy_notebooks(folder: Path) -> list[Path]:
    """Add the notebooks that the folder lacks, and return them. No file is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.name for path in folder.iterdir()}
    missing = [path for path in sorted(NOTEBOOKS.glob("*.ipynb")) if path.name not in present]
    return [Path(shutil.copyfile(path, folder / path.name)) for path in missing]
