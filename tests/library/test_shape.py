"""svmlib stays small enough to read, and its imports run downwards."""

import ast
import sys
from pathlib import Path

import svmlib

ROOT = Path(svmlib.__file__).parent
FILES = sorted(ROOT.rglob("*.py"))
LAYERS = {"arrays": 0, "base": 1, "solver": 2, "sgd": 2, "beyond": 4, "__init__": 5}  # others: 3


def lines(paths):
    return sum(len(path.read_text("utf-8").splitlines()) for path in paths)


def test_size():
    assert lines(ROOT.glob("*.py")) <= 1200 and lines(FILES) < 5200


def test_no_import_runs_upward_or_leaves_numpy():
    for path in FILES:
        *folders, name = path.relative_to(ROOT).with_suffix("").parts
        layer = LAYERS.get([*folders, name][0], 3)
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.level > len(folders):
                assert LAYERS.get((node.module or "").partition(".")[0], 3) <= layer, path
            elif isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                package = getattr(node, "module", node.names[0].name).partition(".")[0]
                assert package in {*sys.stdlib_module_names, "numpy"}, path
