"""The notebooks of release 1.0.0, from the repository's history."""

import subprocess

import pytest

from svmcourse.paths import NOTEBOOKS

FIRST = "6f729b3"


def git(*arguments):
    try:
        return subprocess.run(["git", *arguments], cwd=NOTEBOOKS, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git, and the history back to release 1.0.0")


def copy_first_release(folder):
    """A student's copy, as that release made it."""
    folder.mkdir(exist_ok=True)
    for name in git("ls-tree", "--name-only", FIRST).stdout.decode().split():
        (folder / name).write_bytes(git("show", f"{FIRST}:./{name}").stdout)
    return sorted(folder.glob("*.ipynb"))
