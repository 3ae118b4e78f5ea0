"""Random arguments for exercises."""

import numpy as np

from svmlib.arrays import Labels, Matrix, Vector


class Dice(np.random.RandomState):
    """Numpy's frozen random stream, so that every reader gets the same cases.

    Numbers come in quarters. Those are easy to try on paper, and their sums and products are
    exact, so a tie is a tie in whatever order the reader computes it.
    """

    def size(self, low: int = 2, high: int = 6) -> int:
        """A whole number from low to high, both included."""
        return int(self.randint(low, high + 1))

    def numbers(self, *shape: int, low: float = -3, high: float = 3) -> np.ndarray:
        return self.randint(round(4 * low), round(4 * high) + 1, shape) / 4

    def number(self, low: float = -3, high: float = 3) -> float:
        return float(self.numbers(low=low, high=high))

    def positive(self, high: float = 3) -> float:
        return self.number(0.25, high)

    def classes(self, m: int, N: int) -> Labels:
        """m labels from 0 to N − 1, among which each occurs."""
        return self.permutation(np.r_[np.arange(N), self.randint(N, size=m - N)])

    def signs(self, m: int) -> Labels:
        """m labels, among which both −1 and +1 occur."""
        return 2 * self.classes(m, 2) - 1

    def samples(self) -> tuple[Matrix, Labels]:
        """X and y, with 2 to 7 samples of 1 to 4 features."""
        m = self.size(2, 7)
        return self.numbers(m, self.size(1, 4), low=-2, high=2), self.signs(m)

    def line_and_samples(self) -> tuple[Vector, float, Matrix, Labels]:
        """w, b, X and y. No entry of w is 0."""
        X, y = self.samples()
        d = X.shape[1]
        w = self.numbers(d, low=0.25, high=2) * self.choice([-1, 1], d)
        return w, self.number(-2, 2), X, y

    def gram(self, m: int) -> Matrix:
        """A positive definite Gram matrix."""
        X = 2 * self.numbers(m, 3, low=-0.75, high=0.75)
        return X @ X.T + np.diag(self.numbers(m, low=0.25, high=1))

    def multipliers(self, y: Labels, C: float) -> Vector:
        """An α with 0 ≤ α ≤ C and Σαy = 0. Entries at 0, at C and in between are all common."""
        alpha = np.zeros(len(y))
        for _ in y:
            pair = [self.choice(np.flatnonzero(y == sign)) for sign in (-1, 1)]
            alpha[pair] += min(self.positive(C), C - alpha[pair].max())
        return alpha
