"""The benchmarks still run. Nothing here is timed."""

import subprocess
import sys
from pathlib import Path


def test_every_suite_imports_and_a_race_checks_its_answers():
    code = "import benchmarks.__main__ as all; print(all.svm.race('digits', 1)[-1].note)"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert output.strip() == b"100.00% agree"
