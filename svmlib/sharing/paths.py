"""Solves a binary problem at one C after another, starting each from the solution before it."""

import numpy as np

from .. import dual
from ..arrays import Indices, Vector
from ..inputs import checks
from ..solver.gram import Part
from ..solver.lockstep import Task, head_starts
from ..svc import SVC
from .fits import SIGNS


class Path:
    """For SVCs in order of rising C, `margins` collects each one's f on the test samples."""

    def __init__(self, svms: list[SVC], K: Part, y: Vector, test: Indices) -> None:
        self.svms, self.K, self.y, self.test = svms, K, y, test
        self.tol, self.start = checks.positive("tol", svms[0].tol), np.zeros(len(y))
        self.margins: list[Vector] = []

    def task(self) -> Task:
        svm = self.svms[len(self.margins)]
        return Task(self.K, *svm._problem(SIGNS, self.y, np.ones(len(self.y))), self.start)

    def solve(self, task: Task, start: Vector) -> None:
        found = dual.solve(self.K, task.p, task.lo, task.hi, tol=self.tol, start=start)
        this, *later = self.svms[len(self.margins) :]
        bound = np.count_nonzero(abs(found.beta) >= 0.999 * (task.hi - task.lo))
        # If C held no multiplier back, a larger C changes nothing.
        self.margins += [self.K.at(self.test, found.beta) + found.b] * (
            1 if bound else 1 + len(later)
        )
        # If it held most of them back, they will follow it as it rises.
        follows = later and bound > np.count_nonzero(found.beta) / 2
        self.start = found.beta * min(later[0].C / this.C, 10) if follows else found.beta


def follow(paths: list[Path]) -> None:
    """Take all the paths to their ends, abreast."""
    while paths := [path for path in paths if len(path.margins) < len(path.svms)]:
        tasks = [path.task() for path in paths]
        starts = head_starts(tasks, min(path.tol for path in paths))
        for path, task, start in zip(paths, tasks, starts, strict=True):
            path.solve(task, start)
