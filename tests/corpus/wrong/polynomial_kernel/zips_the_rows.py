# origin: informed
# subtle: no
# mistake: rows-paired
"""Pairs the rows off in place of crossing them."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return [(np.dot(x, z) + 1) ** degree for x, z in zip(X, Z)]
