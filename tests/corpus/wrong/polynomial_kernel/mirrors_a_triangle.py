# origin: informed
# subtle: yes
# mistake: assumes-symmetry
"""Fills one triangle and mirrors it."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    K = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(i + 1):
            K[i, j] = K[j, i] = (X[i] @ Z[j] + 1) ** degree
    return K
