"""`python run.py` opens the course; `python run.py test` tests it. Each sets up what it needs.

Other arguments go to the `svmcourse` command: try `python run.py --help`.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *arguments: str, folder: Path = ROOT) -> None:
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    process = subprocess.Popen([BIN / program, *arguments], cwd=folder, env=environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the program's to answer
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    if process.wait():
        sys.exit(process.returncode)


def install(target: str) -> None:
    """Install into .venv, unless that was done for this very pyproject.toml in this very place."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{target}{sys.version}".encode()
    done = BIN.parent / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if not done.exists():
        print("Setting up in .venv. The first time takes a few minutes.", flush=True)
        venv.create(BIN.parent, with_pip=True, symlinks=os.name != "nt")
        run("python", "-m", "pip", "install", "--quiet", "--editable", target)
        done.touch()


if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip can say so)
    sys.exit("This course needs Python 3.11 or later.")
if sys.argv[1:2] == ["test"]:
    install(".[test]")
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("pytest", "--nbval", "--nbval-current-env", "-n", "2", "--dist", "loadfile", *sys.argv[2:])
else:
    install(".[site]" if sys.argv[1:2] == ["site"] else ".")
    os.environ.setdefault("SVMCOURSE_DIR", str(ROOT / "my_notebooks"))  # ignored by git
    run("svmcourse", *sys.argv[1:], folder=Path.cwd())
