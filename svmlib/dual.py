"""The one tuned solver: minimise ½βᵀKβ − pᵀβ under lo ≤ β ≤ hi and Σβ = total.

Classification (β = yα), regression and novelty detection are all this problem. It is solved as in
smo.py: while some KKT condition is violated, move a few variables and hold the rest. Only here
"a few" is a working set of dozens or hundreds, and K is computed only where they need it.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import Vector
from .solver import Gram, Problem, Solution, batches
from .solver.certificate import certify
from .solver.descent import Descent
from .solver.newton import newton_steps
from .solver.pairs import pair_steps
from .solver.plan import Move, WorkingSet
from .solver.polish import polish


@np.errstate(all="ignore")  # infinite bounds are meant, and the result is checked
def solve(
    K: Gram,
    p: Vector,
    lo: Vector,
    hi: Vector,
    total: float = 0.0,
    *,
    tol: float = 1e-6,
    start: Vector | None = None,
) -> Solution:
    """Solve to a largest KKT violation of `tol`, or warn that this could not be done."""
    samples = np.arange(len(p)) % len(K)  # with 2m variables, m + i is sample i again
    state = Descent(K, [Problem(samples, p, lo, hi, total, tol, start)])  # a feasible β
    for part in state.working_sets():  # the free variables and some violators, while any are left
        state.apply(part, improve(part))
    (solution,) = certify(state)  # b, and the duality gap that proves the answer
    return solution


def improve(part: WorkingSet) -> Move:
    """A move of the working set's variables that lowers the objective."""
    if part.steps == "newton":  # exact but costly, for where pairs only zigzag
        return newton_steps(part)
    move = pair_steps(part) if part.steps == "pairs" else Move(0 * part.r, 0)  # SMO
    return polish(part, move)  # then all free variables at once, if that looks promising


@np.errstate(all="ignore")
def solve_all(K: Gram, problems: Sequence[Problem]) -> list[Solution]:
    """Solve these problems on these samples. It is the same method, on many problems abreast."""
    solved: dict[int, Solution] = {}
    for batch in batches(problems):
        state = Descent(K, [problems[k] for k in batch])
        for part in state.working_sets():
            state.apply(part, improve(part))
        solved |= zip(batch, certify(state), strict=True)
    return [solved[k] for k in range(len(problems))]
