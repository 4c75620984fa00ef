# origin: holdout
# subtle: no
# mistake: one-per-column
"""Adds one inside the sum."""


def polynomial_kernel(X, Z, degree):
    return (X[:, None] * Z + 1).sum(-1) ** degree
