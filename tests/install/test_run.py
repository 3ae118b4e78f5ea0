"""run.py, with a pip that only takes notes."""

import os
import shutil
import subprocess
import sys

import pytest

from svmcourse.paths import HOME

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


@pytest.fixture
def installs(tmp_path):
    """Runs run.py in a checkout of its own, and returns what it had pip install."""
    shutil.copy(HOME / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("one")
    for tool in ("ruff", "mypy", "pytest"):
        (tmp_path / f"{tool}.py").touch()
    (tmp_path / "pip.py").write_text(
        "import sys, pathlib\n"
        "print('installs', sys.argv[-1])\n"
        "(command := pathlib.Path(sys.prefix, 'bin', 'svmcourse')).write_text('#!/bin/sh')\n"
        "command.chmod(0o755)"
    )

    def run(*arguments):
        command = [sys.executable, tmp_path / "run.py", *arguments]
        lines = subprocess.check_output(command, text=True).splitlines()
        return [line.split()[1] for line in lines if line.startswith("installs")]

    return run


def test_installs_only_what_is_missing_and_mends_a_dead_environment(installs, tmp_path):
    assert installs("site") == [".[site]"] and installs("present") == []
    assert installs("test") == [".[test]"] and installs("site") == installs() == []
    (tmp_path / "pyproject.toml").write_text("two")
    assert installs() == ["."] and installs() == []

    for python in (tmp_path / ".venv" / "bin").glob("python*"):
        python.unlink()
        python.symlink_to(tmp_path / "removed")
    assert installs() == ["."] and installs() == []

    (packages,) = (tmp_path / ".venv" / "lib").iterdir()
    packages.rename(packages.with_name("python3.0"))  # as if a newer Python had taken its place
    assert installs() == ["."] and installs() == []
