"""In a notebook, and only there, svmcourse holds BLAS to one thread."""

import subprocess
import sys

import pytest

CODE = """
import numpy, threadpoolctl
threadpoolctl.threadpool_limits(2, "blas")
import {modules}
print(max(pool["num_threads"] for pool in threadpoolctl.threadpool_info()))
"""


@pytest.mark.parametrize(("modules", "threads"), [("svmcourse", 2), ("ipykernel, svmcourse", 1)])
def test_blas_threads(modules, threads):
    output = subprocess.check_output([sys.executable, "-c", CODE.format(modules=modules)])
    assert int(output) == threads
