"""Newton steps on a working set. They move every multiplier at once, and end at the exact answer.

K is often singular, so each stage adds ½ρ‖δ‖² to the objective, which holds the move δ back.
That rounds off the corner of the hinge loss: the primal problem becomes smooth, and Newton's method
solves it in a few steps. Then the next stage starts from there, with a smaller ρ.
"""

from bisect import bisect

import numpy as np

from ..arrays import Indices, Matrix, Vector
from .box import EPS, limits_on_b, moved, typical
from .plan import Move, WorkingSet

STAGES, STEPS = 40, 50  # at most this many stages, of this many steps each
REACH = 5  # widths of the box, for the first move: most variables end at a bound anyway
PRECISE = 1e-3  # times the aim. The last digits cost a step or two, and make small fits exact.


class Dense:
    """K as a matrix: one unknown for each free variable."""

    def __init__(self, K: Matrix, blur: float) -> None:
        self.K, self.diagonal, self.blur = K, K.diagonal(), blur

    def times(self, a: Vector) -> Vector:
        return self.K @ a

    def solve(self, F: Indices, rho: Vector, r: Vector, total: float) -> tuple[Vector, Vector]:
        """a, and Ka + b for every variable."""
        rows = self.K.take(F, axis=0)
        a, b = bordered(rows.take(F, axis=1), rho, r, total)
        return a, a @ rows + b


class Factored:
    """K = AAᵀ for a tall, thin A. However many variables are free, w and b are all the unknowns."""

    blur = 1.0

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


def newton_steps(part: WorkingSet) -> Move:
    """The best move for one problem. They fall short if K is indefinite, or if digits run out."""
    K, r, lo, hi, noise = part.K, part.r[0], part.lo[0], part.hi[0], part.noise[0] / 2
    tol = part.aim[0] * (PRECISE if part.whole else 0.5)
    diagonal, width = np.abs(K.diagonal), typical(hi - lo)
    unit = typical(diagonal) or 1.0
    stiffness = np.maximum(diagonal, unit)  # each variable's ρ is in proportion to this
    lengths = np.sqrt(stiffness)
    delta, f = np.zeros(len(r)), np.zeros(len(r))
    steps, failures, rho, least = 0, 0, 0.0, 4 * EPS
    for _ in range(STAGES):
        floor, ceiling = limits_on_b(r - f, delta, lo, hi)
        doubt = noise + EPS * (np.abs(delta) @ lengths) * lengths
        violation = (floor - doubt).max() - (ceiling + doubt).min()
        endless = width == np.inf and is_unbounded(r, f, delta, lengths * K.blur)
        if endless or not violation > tol:
            break
        # ρ is what holds a move back, so it starts from the length that a move may have.
        rho = rho or min(max(violation / (REACH * width) / unit, 1e-3), 1.0)
        slack = doubt / 2 + max(tol / 4, 0.03 * violation)
        move, used = stage(K, r - f, lo - delta, hi - delta, rho * stiffness, slack)
        change, steps = K.times(move), steps + used
        if move @ (r - f - change / 2) >= -(doubt + tol) @ np.abs(move):  # downhill, and not NaN
            delta, f = moved(delta, move, lo, hi), f + change
            rho = max(rho / max(100 / used**2, 3), least)  # the easier the stage, the bolder
        elif failures < 3 and rho < 1:
            failures, rho = failures + 1, 5 * rho
            least = min(rho, 1e-12)  # down there, a failure is due to rounding and will recur
        else:
            break
    return Move(delta[None], steps)


def is_unbounded(p: Vector, f: Vector, beta: Vector, lengths: Vector) -> bool:
    """Does Q grow without end along β? For a classifier: do the hulls of the two classes meet?"""
    # ‖w‖ / Σα bounds the distance between the hulls, and rounding blurs ‖w‖² = βᵀKβ by this much.
    blur = (EPS**0.5 * np.abs(beta) @ np.maximum(lengths, EPS * lengths.max())) ** 2
    return bool(p @ beta > 0 and not beta @ f > blur)


def stage(
    K: Dense | Factored, r: Vector, lo: Vector, hi: Vector, rho: Vector, slack: Vector
) -> tuple[Vector, int]:
    """The δ that minimises ½δᵀ(K + diag ρ)δ − rᵀδ, or NaN if it was not found; and the steps.

    A primal point is w = Σ aᵢφ(xᵢ) with some b. It asks for the move z = (r − Ka − b)/ρ, and is
    optimal when a = clip(z, lo, hi). A variable held at a bound may miss that by its `slack`.
    """
    held = np.zeros(len(r))
    free = (lo < 0) & (hi > 0)
    if free.any():
        a, z = newton_point(K, r, rho, free, held)
        if (answer := settled(a, z, lo, hi, slack / rho)) is not None:
            return answer, 1
    else:
        a, z = held, (r - np.median(r)) / rho
    for steps in range(1, STEPS + 1):
        held, free = z.clip(lo, hi), (lo < z) & (z < hi)
        if not free.any():
            z, free = shift_b(z, lo, hi, rho)
        held[free] = 0
        a_new, z_new = newton_point(K, r, rho, free, held)
        if (answer := settled(a_new, z_new, lo, hi, slack / rho)) is not None:
            return answer, steps
        da, dz = a_new - a, z_new - z
        t = line_search(a, da, z, dz, lo, hi, rho)
        if not t > 0:
            break
        a, z = a + t * da, z + t * dz
    return np.full(len(r), np.nan), steps


def settled(a: Vector, z: Vector, lo: Vector, hi: Vector, slack: Vector) -> Vector | None:
    """a, if it is inside its bounds and is what z asks for, up to the slack."""
    if (np.abs(z - a) <= slack)[z.clip(lo, hi) != a].all():
        inside = a.clip(lo, hi)
        if np.abs(inside - a).max() <= 16 * EPS * np.abs(a).max():
            return inside
    return None


def newton_point(
    K: Dense | Factored, r: Vector, rho: Vector, free: np.ndarray, held: Vector
) -> tuple[Vector, Vector]:
    """The optimal a and its z, if the variables that are not free stay where they are held."""
    F = free.nonzero()[0]
    rho_F, a = rho[F], held.copy()
    r = r - K.times(held)
    r -= r[F[rho_F.argmin()]]  # b absorbs any constant, and small numbers round less
    try:
        a_F, f = K.solve(F, rho_F, r[F], -held.sum())
    except np.linalg.LinAlgError:
        a_F, f = np.full(len(F), np.nan), np.full(len(r), np.nan)
    z = (r - f) / rho
    a[F] = z[F] = a_F
    return a, z


def shift_b(z: Vector, lo: Vector, hi: Vector, rho: Vector) -> tuple[Vector, np.ndarray]:
    """With no free variable, nothing fixes b. Move it downhill until one comes free."""
    held = z.clip(lo, hi)
    able = held > lo if held.sum() > 0 else held < hi
    beyond = rho * (z - held)
    i = np.where(able, np.abs(beyond), np.inf).argmin()
    return z - beyond[i] / rho, np.arange(len(z)) == i


def line_search(
    a: Vector, da: Vector, z: Vector, dz: Vector, lo: Vector, hi: Vector, rho: Vector
) -> float:
    """How far to go along (da, dz): to where the slope of the smoothed primal crosses zero."""
    weight = rho * dz
    base, rate = a @ weight, da @ weight

    def slope(t: float) -> float:
        return float(np.minimum(np.maximum(z + t * dz, lo), hi) @ weight - base - t * rate)

    # The slope is a straight line between the kinks, where some zᵢ crosses a bound.
    times = np.concatenate([(lo - z) / dz, (hi - z) / dz])
    kinks = [0.0, *np.sort(times[(times > 0) & (times < 1)]).tolist(), 1.0]
    k = bisect(kinks, 0.0, key=slope)
    if k in (0, len(kinks)):
        return float(k > 0)
    left, right = slope(kinks[k - 1]), slope(kinks[k])
    return kinks[k - 1] + (kinks[k] - kinks[k - 1]) * left / (left - right)
