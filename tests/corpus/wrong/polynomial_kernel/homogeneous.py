# origin: informed
# subtle: no
# mistake: no-constant
"""Leaves out the + 1."""


def polynomial_kernel(X, Z, degree):
    return (X @ Z.T) ** degree
