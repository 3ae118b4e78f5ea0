"""The parts of the tuned dual solver. `dual.solve` is the way in."""

from .gram import Gram
from .problem import KernelMachine, Problem, Solution, batches
