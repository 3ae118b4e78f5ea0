"""The RBF kernel at the speed of a matrix product, without its cancellation.

‖a − b‖² = ‖a‖² − 2⟨a, b⟩ + ‖b‖² loses digits when two close points lie far from the origin.
So the origin moves into the data, and pairs that are still at risk are subtracted directly.
"""

from functools import cached_property

import numpy as np

from ..arrays import Matrix

SAFE = 200.0  # up to this ‖a‖², in units of σ², the product is accurate to about 1e-13
NEGLIGIBLE = -40.0  # an exponent below this gives a kernel value under 1e-17
UNDERFLOW = -700.0  # below this, exp is ten times slower, and its result as good as 0


class Gaussian:
    """The function A ↦ exp(−‖a − b‖² / 2σ²), for all rows a of A and b of B."""

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, B: Matrix, sigma: float) -> None:
        self.B, self.sigma = B, sigma
        self.centre = B[:: len(B) // 64 + 1].mean(axis=0)
        self.right = np.ascontiguousarray(self.extended(B, length_at=-1).T)
        self.longest = -2 * self.right[-1].min()

    @cached_property
    def left(self) -> Matrix:
        """With it, left @ right holds the exponents of B with itself."""
        return self.extended(self.B, length_at=-2)

    def extended(self, A: Matrix, length_at: int) -> Matrix:
        """Rows (a, −½‖a‖², 1) or (b, 1, −½‖b‖²), whose inner product is −½‖a − b‖²."""
        scaled = (A - self.centre) / self.sigma
        rows = np.ones((len(A), A.shape[1] + 2))
        rows[:, :-2], rows[:, length_at] = scaled, np.einsum("ij,ij->i", scaled, scaled) / -2
        return rows

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, A: Matrix) -> Matrix:
        left = self.extended(A, length_at=-2)
        z, longest = left @ self.right, -2 * left[:, -2].min()
        if not (longest <= SAFE and self.longest < 1e300):
            # NaN, from an overflow, fails each comparison and so counts as at risk.
            rows = np.flatnonzero(~(left[:, -2] >= -SAFE / 2) | (not self.longest < 1e300))
            doubt = 1e-14 * left.shape[1] * left[rows, -2:-1]
            at_risk = np.flatnonzero(~(z[rows] < NEGLIGIBLE + doubt))
            step = 2**18 // A.shape[1] + 1
            for start in range(0, len(at_risk), step):
                i, j = np.divmod(at_risk[start : start + step], len(self.B))
                apart = (A.take(rows[i], axis=0) - self.B.take(j, axis=0)) / self.sigma
                z[rows[i], j] = np.einsum("ij,ij->i", apart, apart) / -2
        counts = None if longest + self.longest < -UNDERFLOW else z > UNDERFLOW
        np.exp(z.clip(UNDERFLOW, 0.0, out=z), out=z)
        return z if counts is None else np.multiply(z, counts, out=z)
