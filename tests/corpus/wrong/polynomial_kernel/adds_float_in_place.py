# origin: informed
# subtle: yes
# mistake: assumes-floats
"""Adds 1.0 in place, which integers refuse."""


def polynomial_kernel(X, Z, degree):
    K = X @ Z.T
    K += 1.0
    return K**degree
