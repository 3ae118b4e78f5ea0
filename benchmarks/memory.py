"""Peak memory: of a fit as the data grows tenfold, and of each notebook's kernel. Linux only."""

import subprocess
import sys
from collections.abc import Iterator

import nbformat
from nbclient import NotebookClient

from svmcourse.paths import NOTEBOOKS

PEAK = "print(next(l.split()[1] for l in open('/proc/self/status') if l.startswith('VmHWM')))"
FIT = """
import time
from benchmarks import datasets, svm
X, y = datasets.scaled("{name}-{m}")
kernel = svm.RBF(datasets.usual_sigma(X))
model = svm.ours(1, kernel, y) if {ours} else svm.theirs(1, kernel)
start = time.perf_counter()
model.fit(X, y)
print(time.perf_counter() - start)
"""


def fit(name: str, m: int, ours: bool) -> list[str]:
    """In a process of its own, since a peak cannot be reset."""
    code = FIT.format(name=name, m=m, ours=ours) + PEAK
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    return [f"{float(seconds):.2f} s", f"{int(kilobytes) / 1024:.0f} MB"]


def growth() -> Iterator[list[str]]:
    yield ["samples × 20 features", "svmlib time", "svmlib peak", "LIBSVM time", "LIBSVM peak"]
    for m in (500, 5000, 50_000):
        yield [f"{m:,}", *fit("synthetic", m, ours=True), *fit("synthetic", m, ours=False)]


def kernels() -> Iterator[list[str]]:
    yield ["notebook", "time to run", "kernel's peak"]
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.insert(0, nbformat.v4.new_code_cell("import time; _0 = time.time()"))
        notebook.cells.append(nbformat.v4.new_code_cell(f"print(time.time() - _0); {PEAK}"))
        NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOKS}}).execute()
        seconds, kilobytes = "".join(output.text for output in notebook.cells[-1].outputs).split()
        yield [path.stem, f"{float(seconds):.1f} s", f"{int(kilobytes) / 1024:.0f} MB"]
