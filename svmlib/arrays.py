"""Names for the kinds of array that the library passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]
Labels = NDArray[Any]
Samples = NDArray[Any]  # one sample per row: numbers, or (with dtype object) strings or graphs
