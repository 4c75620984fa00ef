# origin: informed
# subtle: no
# mistake: power-off-by-one
"""Starts from the base and multiplies degree times."""


def polynomial_kernel(X, Z, degree):
    K = base = X @ Z.T + 1.0
    for _ in range(degree):
        K = K * base
    return K
