"""What the library raises and warns, besides plain ValueError for bad input."""


class NotSeparableError(ValueError):
    """A hard margin was asked for, but no boundary separates the two classes."""


class NotFittedError(ValueError, AttributeError):
    """An estimator was used before `fit`."""


class ConvergenceWarning(UserWarning):
    """A fit ended short of its tolerance. The message says how far short, and why."""
