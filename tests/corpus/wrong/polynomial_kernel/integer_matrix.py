# origin: informed
# subtle: yes
# mistake: integer-array
"""Stores the values as integers."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    K = np.full((len(X), len(Z)), 0)
    for i, x in enumerate(X):
        K[i] = (Z @ x + 1) ** degree
    return K
