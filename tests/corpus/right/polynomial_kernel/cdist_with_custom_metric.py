# origin: blind
"""Gives cdist the kernel as its metric."""

from scipy.spatial.distance import cdist


def polynomial_kernel(X, Z, degree):
    return cdist(X, Z, lambda x, z: (x @ z + 1) ** degree)
