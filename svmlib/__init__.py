"""Support vector machines from scratch, in numpy."""

from .errors import ConvergenceWarning, NotFittedError, NotSeparableError
from .kernels import RBF, Kernel, Linear, Normalized, Polynomial, Precomputed, Sigmoid
from .metrics import accuracy, confusion_matrix, f1, precision, recall
from .primal import PrimalSVC
from .scaling import Standardizer
from .svc import SVC
