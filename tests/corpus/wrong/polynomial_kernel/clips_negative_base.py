# origin: blind
# subtle: yes
# mistake: negative-base-lost
"""Clips the base at 0 to avoid NaN; wrong when a dot product is below -1."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.maximum(X @ Z.T + 1, 0) ** degree
