"""The estimator contract, input checks, and what a kernel is. Imports nothing above it."""

from . import checks
from .errors import ConvergenceWarning, NotFittedError, NotSeparableError, warn
from .estimator import BinaryClassifier, Classifier, Estimator, Regressor, correct
from .expansion import Expansion
from .gaussian import Gaussian
from .kernel import Kernel, Rows, as_kernel, no_overflow
from .settings import clone, innermost, takes_gram, with_settings, written_for
from .subsets import Split, in_blocks, paired, subset, take, training_samples
from .tasks import Always, Task, fit_all, fit_one
from .weights import by_sample, weighted_by_class
