# origin: blind
# subtle: no
# mistake: times-degree
"""* for **: multiplies by the degree."""


def polynomial_kernel(X, Z, degree):
    return (X @ Z.T + 1.0) * degree
