# origin: informed
# subtle: yes
# mistake: assumes-equal-lengths
"""Takes both lengths from X."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    rows = range(len(X))
    return np.array([[(X[i] @ Z[j] + 1.0) ** degree for j in rows] for i in rows])
