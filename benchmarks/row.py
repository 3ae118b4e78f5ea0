"""One line of a benchmark, and how its times are taken."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Row(NamedTuple):
    group: str  # rows of one group are summarised together
    name: str
    ours: float  # seconds
    peer: float
    note: str = ""

    @property
    def speed(self) -> float:
        return self.peer / self.ours


def timed(work: Callable[[], T], budget: float = 0.5) -> tuple[float, T]:
    """The best wall-clock time of up to five runs, stopping once `budget` seconds are spent."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < budget:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result
