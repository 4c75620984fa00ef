# origin: blind
# subtle: no
# mistake: one-outside-power
"""Adds 1 after the power; right only for degree 1."""


def polynomial_kernel(X, Z, degree):
    return (X @ Z.T) ** degree + 1
