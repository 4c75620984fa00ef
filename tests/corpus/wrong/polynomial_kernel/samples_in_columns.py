# origin: informed
# subtle: no
# mistake: columns-compared
"""Transposes X in place of Z."""


def polynomial_kernel(X, Z, degree):
    return (X.T @ Z + 1.0) ** degree
