"""A general quadratic programme, solved by Clarabel, to check the extensions against."""

import clarabel
import numpy as np
from scipy import sparse


def minimise(P, q, A, b, G, h):
    """The x that minimises ½xᵀPx + qᵀx under Ax = b and Gx ≤ h, and that minimum."""
    options = clarabel.DefaultSettings()
    options.verbose = False
    options.tol_gap_abs = options.tol_gap_rel = options.tol_feas = 1e-10
    cones = [clarabel.ZeroConeT(len(A)), clarabel.NonnegativeConeT(len(G))]
    rows, limits = sparse.csc_matrix(np.vstack([A, G])), np.r_[np.broadcast_to(b, len(A)), h]
    found = clarabel.DefaultSolver(sparse.csc_matrix(np.triu(P)), q, rows, limits, cones, options)
    solution = found.solve()
    assert "Solved" in str(solution.status)
    return np.array(solution.x), solution.obj_val
