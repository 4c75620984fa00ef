# origin: informed
# subtle: yes
# mistake: one-set-only
"""Compares X with itself."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return [[(np.dot(x, z) + 1) ** degree for z in X] for x in X]
