# origin: informed
# subtle: no
# mistake: matrix-power
"""Raises the matrix, not its entries."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.linalg.matrix_power(X @ Z.T + 1, degree)
