"""A Gram matrix that is held whole: computing it, and reading parts of it."""

import numpy as np

from ..algebra import Kernel, no_overflow
from ..arrays import Indices, Matrix, Samples

TILE = 400


def entries(K: Matrix, rows: Indices, columns: Indices) -> Matrix:
    """K[rows][:, columns]. For a few columns it is quicker not to copy whole rows first."""
    if 5 * len(columns) < K.shape[1]:
        return K.take(rows[:, None] * K.shape[1] + columns, mode="clip")
    return K.take(rows, axis=0).take(columns, axis=1)


@np.errstate(over="ignore", invalid="ignore")
def whole_matrix(kernel: Kernel, X: Samples) -> Matrix:
    """The Gram matrix of checked samples: tiles that fit the processor's cache, each used twice."""
    if kernel.precomputed:
        return np.ascontiguousarray(X)
    K, tiles = np.empty((len(X), len(X))), [slice(i, i + TILE) for i in range(0, len(X), TILE)]
    for k, right in enumerate(tiles):
        rows_of = kernel.against(X, right)
        for left in tiles[: k + 1]:
            K[left, right] = tile = no_overflow(rows_of(X[left]))
            if left != right:
                K[right, left] = tile.T
    return K
