"""What the library raises and warns, besides plain ValueError for bad input."""

import sys
import traceback
import warnings


class NotSeparableError(ValueError):
    """A hard margin was asked for, but no boundary separates the two classes."""


class NotFittedError(ValueError, AttributeError):
    """An estimator was used before `fit`."""


class ConvergenceWarning(UserWarning):
    """A fit ended short of its tolerance. The message says how far short, and why."""


class UndefinedMetricWarning(UserWarning):
    """A score is 0/0, or an average includes a class whose own value is."""


class DataConversionWarning(UserWarning):
    """The input had an unusual shape, and was read in the only way that makes sense."""


def warn(message: str, category: type[Warning] = ConvergenceWarning) -> None:
    """Warn, and point at the line that called the library."""
    stack = traceback.walk_stack(sys._getframe())
    packages = [str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in stack]
    ours = [depth for depth, package in enumerate(packages) if package == "svmlib"]
    warnings.warn(message, category, stacklevel=max(ours) + 2)
