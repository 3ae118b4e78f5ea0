"""Digits as a hand might draw them with a mouse. A model wrote the outlines; a seed shakes them."""

import numpy as np

# Strokes are separated by |. Each lists x y pairs on a 10 × 10 grid, with y upwards.
OUTLINES = [
    (0, "5 10 3 9 2 5 3 1 5 0 7 1 8 5 7 9 5 10"),
    (0, "6 10 3 9 1 5 2 1 5 0 8 1 9 5 8 9 4 10"),
    (1, "5 10 5 5 5 0"),
    (1, "3 7 6 10 6 10 6 5 6 0"),
    (1, "3 8 5 10 5 10 5 0 | 3 0 7 0"),
    (2, "2 8 3 10 6 10 8 8 6 4 2 0 2 0 8 0"),
    (2, "2 8 5 10 7 8 6 3 3 0 1 1 3 3 6 1 8 0"),
    (3, "2 9 5 10 8 8 6 6 4 5 4 5 7 5 8 2 5 0 2 1"),
    (3, "2 10 8 10 8 10 4 6 4 6 8 5 8 1 4 0 2 1"),
    (4, "3 10 2 4 2 4 8 4 | 6 9 6 0"),
    (4, "6 10 1 3 1 3 8 3 | 6 10 6 0"),
    (4, "5 10 1 3 1 3 8 3 | 6 6 5 0"),
    (5, "3 10 2 5 2 5 6 7 8 4 7 0 4 0 2 1 | 3 10 8 10"),
    (5, "8 10 3 10 3 10 3 6 3 6 7 6 8 2 5 0 2 1"),
    (6, "7 10 4 9 2 4 3 0 7 0 8 3 6 6 2 4"),
    (6, "6 10 3 7 2 2 5 0 8 2 7 5 4 4 3 1"),
    (7, "2 10 8 10 8 10 6 5 4 0"),
    (7, "2 10 8 10 8 10 4 0 | 3 5 8 5"),
    (8, "7 9 5 10 2 9 3 6 7 4 8 1 5 0 2 1 3 4 7 6 7 9"),
    (8, "5 10 2 9 2 6 5 5 8 6 8 9 5 10 | 5 5 2 4 2 1 5 0 8 1 8 4 5 5"),
    (9, "8 9 5 10 2 9 2 6 5 5 8 7 8 9 8 9 8 2 5 0 2 1"),
    (9, "8 9 5 10 2 9 2 6 5 5 8 7 8 9 8 9 7 0"),
]


def drawn(outline, rng):
    """Strokes in the unit square: of any size, anywhere, slanted and unsteady."""
    size, width, slant = rng.uniform(0.03, 0.07), rng.uniform(0.75, 1.15), rng.uniform(-0.1, 0.25)
    centre, strokes = rng.uniform(0.42, 0.58, 2), []
    for text in outline.split("|"):
        path = np.array(text.split(), dtype=float).reshape(-1, 2) - 5
        path = rounded(rounded(path + rng.normal(0, 0.25, path.shape)))
        strokes.append(np.clip(centre + size * path @ [[width, 0], [slant, 1]], 0, 1))
    return strokes


def rounded(path):
    """Cut each corner. A corner that is listed twice stays sharp."""
    a, b = path[:-1], path[1:]
    cuts = np.stack([0.75 * a + 0.25 * b, 0.25 * a + 0.75 * b], axis=1).reshape(-1, 2)
    return np.vstack([path[:1], cuts, path[-1:]])
