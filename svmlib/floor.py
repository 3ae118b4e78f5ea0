"""A floor under the primal objective, so that SGD knows when to stop. It never moves w or b.

By weak duality, any α with 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0 gives Q(α) ≤ the optimum. SGD offers a good
guess: αᵢ is C times the share of the steps at which sample i violated its margin.
"""

import numpy as np

from .arrays import Matrix, Vector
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
    alpha: Vector, w: Vector, X: Matrix, y: Vector, C: float, give: Vector, rescale: Rescaling
) -> tuple[Vector, Vector]:
    """Nudge each αᵢ, in proportion to giveᵢ, towards Σαᵢyᵢxᵢ = w and Σαᵢyᵢ = 0."""
    free = np.flatnonzero(give)
    pull, balance = (alpha * y) @ X, float(alpha @ y)
    alpha, part, X, y, give = alpha.copy(), alpha[free], X[free], y[free], give[free]
    for _ in range(15):  # once would do, but for the clipping
        dw, db = rescale(w - pull, -balance)
        nudged = (part + give * y * (X @ dw + db)).clip(0, C)
        change, part = (nudged - part) * y, nudged
        w, pull, balance = w - dw, pull + change @ X, balance + change.sum()
        if (w - pull) @ (w - pull) + abs(balance) < 1e-4 * alpha.sum():
            break
    alpha[free] = part
    return alpha, w
