"""A floor under the primal objective, so that SGD knows when to stop. It never moves w or b.

By weak duality, any α with 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0 gives Q(α) ≤ the optimum. SGD offers a good
guess: αᵢ is C times the share of the steps at which sample i violated its margin.
"""

import numpy as np

from ..arrays import Matrix, Vector
from .coordinates import Rescaling


def floor(alpha: Vector, X: Matrix, y: Vector, C: float) -> float:
    """Q at the best allowed multiple of any α ≥ 0, once its two classes are balanced."""
    positive, negative = alpha @ (y > 0), alpha @ (y < 0)
    if min(positive, negative) == 0:
        return 0.0
    alpha = alpha / np.where(y > 0, positive, negative)  # now Σα = 2
    w = (alpha * y) @ X
    # Q(tα) = 2t − ½t²‖w‖²
    t = 1 / max(alpha.max() / C, w @ w / 2, 1e-300)
    return float(t * (2 - t * (w @ w) / 2))


def refine(
    alpha: Vector, line: Vector, X: Matrix, y: Vector, C: float, give: Vector, rescale: Rescaling
) -> tuple[Vector, Vector]:
    """A better guess. Each αᵢ changes by giveᵢ(1 − yᵢf(xᵢ)), for the f at which that leaves
    Σαᵢyᵢxᵢ = w and Σαᵢyᵢ = 0. The search for this f starts at `line`, which is w and then b.
    """
    free = np.flatnonzero(give)
    pull, balance = (alpha * y) @ X, float(alpha @ y)
    alpha, guess, X, y, give = alpha.copy(), alpha[free], X.take(free, axis=0), y[free], give[free]
    last, rate, before = line, 1.0, np.inf
    for k in range(20):  # twice would do, but for the clipping and for a rough `rescale`
        w, b = line[:-1], line[-1]
        part = (guess + give * (1 - y * (X @ w + b))).clip(0, C)
        change = (part - guess) * y
        dw, db = w - pull - change @ X, -balance - change.sum()
        if dw @ dw + abs(db) < 1e-4 * alpha.sum():
            break
        step = np.append(*rescale(dw, db))
        size = step[:-1] @ dw + step[-1] * db
        rate, before = rate / 2 if size > 1.5 * before else rate, min(size, before)  # overshot?
        ahead = line - rate * step
        line, last = ahead + k / (k + 3) * (ahead - last), ahead  # with momentum
    alpha[free] = part
    return alpha, line
