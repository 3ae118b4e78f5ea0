"""Two pieces of linear algebra that numpy lacks: triangular systems, and a few eigenvectors."""

import numpy as np

from ..arrays import Matrix, Vector

BLOCK = 32


def solve_lower(L: Matrix, B: Matrix) -> Matrix:
    """X with LX = B, for a lower triangular L: substitution, half of the rows at a time."""
    if len(L) <= BLOCK:
        return np.linalg.inv(L) @ B if B.size > L.size else np.linalg.solve(L, B).astype(float)
    half = len(L) // 2
    top = solve_lower(L[:half, :half], B[:half])
    bottom = solve_lower(L[half:, half:], B[half:] - L[half:, :half] @ top)
    return np.concatenate([top, bottom])


def solve_upper(U: Matrix, B: Matrix) -> Matrix:
    """X with UX = B, for an upper triangular U. Read backwards, U is lower triangular."""
    return solve_lower(U[::-1, ::-1], B[::-1])[::-1]


def top_eigenpairs(K: Matrix, n: int) -> tuple[Vector, Matrix]:
    """The n largest eigenvalues of a symmetric matrix, and their eigenvectors as columns.

    They soon lie in the span of V, KV, K²V, … for a random V (the block Lanczos method), and
    within that span the problem is small. If the span grows large, solve the whole problem.
    """
    m = len(K)
    if m < 100 or m < 25 * n:
        return largest(K, n)
    Q = KQ = np.empty((0, m))  # an orthonormal basis of the span, as rows, and its image under K
    rng = np.random.default_rng(0)
    block = rng.standard_normal((n, m))  # n rows: eigenvalues can repeat
    next_check = 5.0 * n
    while len(Q) < m / 2:
        new = orthonormal(block, Q, rng)
        block = new @ K if n > 3 else np.array([K @ q for q in new])  # whichever is faster
        Q, KQ = np.vstack([Q, new]), np.vstack([KQ, block])
        if len(Q) >= next_check:
            values, small = largest(KQ @ Q.T, n)
            vectors, next_check = Q.T @ small, 1.25 * len(Q)
            residual = np.linalg.norm(KQ.T @ small - vectors * values, axis=0)  # ‖Kv − λv‖
            if (residual <= 1e-10 * np.abs(values) + 1e-14 * np.abs(values).max()).all():
                return values, vectors
    return largest(K, n)


def largest(K: Matrix, n: int) -> tuple[Vector, Matrix]:
    values, vectors = np.linalg.eigh(K)
    return values[::-1][:n].copy(), vectors[:, ::-1][:, :n].copy()


def orthonormal(block: Matrix, Q: Matrix, rng: np.random.Generator) -> Matrix:
    """Orthonormal rows that span what `block` adds to the orthonormal rows of Q."""
    while True:  # in floating point, once is not always enough
        block = np.linalg.qr((block - (block @ Q.T) @ Q).T).Q.T
        overlap = block @ Q.T
        if not np.vdot(overlap, overlap) > 1e-16:
            return block - overlap @ Q
        stale = np.linalg.norm(overlap, axis=1) > 0.9  # these rows add nothing: any other will do
        block[stale] = rng.standard_normal(block[stale].shape)
