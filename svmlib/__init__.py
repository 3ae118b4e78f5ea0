"""Support vector machines from scratch, in numpy."""

from .errors import ConvergenceWarning, NotFittedError, NotSeparableError
from .kernels import RBF, Kernel, Linear, Normalized, Polynomial, Precomputed, Sigmoid
