# origin: blind
"""Works row by row in float64, and stores a tuple of float32 rows."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return tuple(np.exp(-gamma * np.linalg.norm(Z - x, axis=1) ** 2).astype(np.float32) for x in X)
