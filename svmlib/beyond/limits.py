"""Size limits. A method that cannot cope with its input says so before it uses the memory."""

import numpy as np

from ..arrays import Matrix, Samples
from ..inputs import checks
from ..kernels import Function, Kernel

MAX_SAMPLES = 8_000  # their Gram matrix takes 512 MB, and a method may need a few of that size


def check_size(m: int, method: str, limit: int = MAX_SAMPLES) -> None:
    """Refuse m samples if that is too many for a method that holds their whole Gram matrix."""
    if m > limit:
        raise ValueError(
            f"{method} holds the whole Gram matrix, so it takes at most {limit:,} samples. "
            f"Your {m:,} would need {8 * m * m / 1e9:.1f} GB for that alone. Fit on a subset."
        )


def whole_gram(kernel: Kernel, X: Samples, method: str) -> Matrix:
    """The Gram matrix of checked samples, as a new array that the caller may overwrite."""
    check_size(len(X), method)
    K = kernel.against(X)(X)
    if K.shape != (len(X), len(X)):
        raise ValueError(f"The training Gram matrix must be square, but its shape is {K.shape}.")
    K = checks.finite(K, "The Gram matrix K")
    borrowed = isinstance(kernel, Function) or np.may_share_memory(K, X)
    return K.copy() if borrowed else K
