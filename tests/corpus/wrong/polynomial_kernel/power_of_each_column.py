# origin: informed
# subtle: no
# mistake: power-before-sum
"""Sums after the power."""


def polynomial_kernel(X, Z, degree):
    return ((X[:, None] * Z + 1.0) ** degree).sum(axis=2)
