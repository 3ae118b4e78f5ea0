"""The equations of one Newton step: (K_FF + diag ρ) a + b = r and Σa = total, on the free set F."""

import numpy as np

from ..arrays import Indices, Matrix, Vector


class Dense:
    """K as a matrix: one unknown for each free variable."""

    def __init__(self, K: Matrix) -> None:
        self.K, self.diagonal = K, K.diagonal()

    def times(self, a: Vector) -> Vector:
        return self.K @ a

    def solve(self, F: Indices, rho: Vector, r: Vector, total: float) -> tuple[Vector, Vector]:
        """a, and Ka + b for every variable."""
        rows = self.K.take(F, axis=0)
        a, b = bordered(rows.take(F, axis=1), rho, r, total)
        return a, a @ rows + b


class Factored:
    """K = AAᵀ for a tall, thin A. However many variables are free, w and b are all the unknowns."""

    def __init__(self, A: Matrix) -> None:
        self.A, self.diagonal = A, np.einsum("ij,ij->i", A, A)

    def times(self, a: Vector) -> Vector:
        return self.A @ (a @ self.A)

    def solve(self, F: Indices, rho: Vector, r: Vector, total: float) -> tuple[Vector, Vector]:
        A = self.A.take(F, axis=0)
        if len(F) <= A.shape[1] + 30:
            a, b = bordered(A @ A.T, rho, r, total)
            return a, self.A @ (a @ A) + b
        # a = (r − Aw − b)/ρ and w = Aᵀa. Measured from the mean that 1/ρ weights, b drops out.
        share = (1 / rho) / (1 / rho).sum()
        centre = share @ A
        A -= centre
        weighted = A.T / rho
        system = weighted @ A
        system.flat[:: len(system) + 1] += 1
        w = np.linalg.solve(system, weighted @ r + total * centre)
        miss = r - A @ w
        shift = share @ miss - total * share[0] * rho[0]
        a = (miss - shift) / rho
        a += (total - a.sum()) * share  # what rounding left over
        return a, self.A @ w + (shift - centre @ w)


def bordered(K: Matrix, rho: Vector, r: Vector, total: float) -> tuple[Vector, float]:
    """The equations are scaled to a similar size, and stored in the order that LAPACK reads."""
    n, least = len(r), rho.argmin()
    border, scale = abs(K[least, least]) + rho[least], np.sqrt(rho[least] / rho)
    system = np.empty((n + 1, n + 1))
    np.multiply(K, scale, out=system[:n, :n])
    system[n, :n], system[:, n], system[n, n] = border * scale, border, 0
    system.reshape(-1)[: -1 : n + 2] += rho * scale  # the diagonal
    x = np.linalg.solve(system.T, np.concatenate((r * scale, [border * total])))
    x[least] += total - x[:n].sum()  # the total must survive a nearly singular system
    return x[:n], border * x[n]


Block = Dense | Factored
