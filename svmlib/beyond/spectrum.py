"""The spectrum kernel: two strings are alike if they share many substrings."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..arrays import Samples
from ..base import checks
from .counting import CountingKernel
from .samples import strings


def count_substrings(text: str, length: int) -> Counter[str]:
    """How often each run of `length` letters occurs in the text. Runs may overlap."""
    return Counter([text[i : i + length] for i in range(len(text) - length + 1)])


@dataclass(frozen=True)
class Spectrum(CountingKernel):
    """k(s, t) = Σᵤ (count of u in s)(count of u in t), over all strings u of this length."""

    length: int = 3

    def __post_init__(self) -> None:
        checks.whole("length", self.length)

    def check(self, X: Any, like: Samples | None = None) -> Samples:
        return strings(X)

    def features(self, x: str) -> Counter[str]:
        return count_substrings(x, self.length)
