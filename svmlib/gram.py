"""The Gram matrix of a training set, as the dual solver sees it."""

import numpy as np

from .arrays import Indices, Matrix, Samples, Vector
from .kernels import Kernel


class Gram:
    """K[i, j] = k(X[i], X[j]). Indices wrap round: variable m + i is sample i again."""

    def __init__(self, kernel: Kernel, X: Samples) -> None:
        self.m = len(X)
        self.K = kernel.against(X)(X)

    def block(self, variables: Indices) -> Matrix:
        return self.K[np.ix_(variables % self.m, variables % self.m)]

    def times(self, beta: Vector) -> Vector:
        return np.tile(self.K @ beta.reshape(-1, self.m).sum(axis=0), len(beta) // self.m)
