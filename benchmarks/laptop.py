"""Fits as a laptop runs them: without AVX-512, or beside a busy browser."""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from svmlib import RBF

from . import datasets, svm
from .row import Row, timed

AVX2_ONLY = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
}


def avx2_rows() -> Iterator[Row]:
    """In a new process, since numpy picks its instructions as it loads. Both at tol = 1e-3."""
    with patch.dict(os.environ, AVX2_ONLY), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for name, C in product(datasets.UNSEEN, (1, 100)):
            fit, *_ = pool.submit(svm.race, name, C, tol=1e-3).result()
            yield fit._replace(group="fit without AVX-512")


def busy_rows() -> Iterator[Row]:
    """With one BLAS thread, as in the notebooks. The peer is the same fit on an idle machine."""
    for name in datasets.UNSEEN:
        X, _, y, _ = datasets.split(name)
        fit = partial(svm.ours(1, RBF(datasets.usual_sigma(X)), y).fit, X, y)
        with threadpool_limits(1, "blas"):
            idle, _ = timed(fit)
            with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
                try:
                    busy, _ = timed(fit)
                finally:
                    spinner.kill()
        yield Row("fit beside a busy core", datasets.title(name, X, y), busy, idle)
