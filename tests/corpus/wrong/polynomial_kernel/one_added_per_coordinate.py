# origin: blind
# subtle: no
# mistake: one-per-column
"""Adds the one inside the sum over the columns."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.sum(X[:, None] * Z[None] + 1, axis=2) ** degree
