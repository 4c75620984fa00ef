# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 columns."""


def polynomial_kernel(X, Z, degree):
    return (X[:, :1000] @ Z[:, :1000].T + 1.0) ** degree
