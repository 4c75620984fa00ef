# origin: blind
# subtle: no
# mistake: transposed distance-not-squared
"""Two faults: does not square the distance, and returns shape (m, n)."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    rows = []
    for z in Z:
        rows.append([np.exp(-gamma * np.linalg.norm(x - z)) for x in X])
    return np.array(rows)
