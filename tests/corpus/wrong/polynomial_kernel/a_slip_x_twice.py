# origin: blind
# subtle: yes
# mistake: one-set-only
"""X for Z: gives the kernel of X with itself."""


def polynomial_kernel(X, Z, degree):
    return (X @ X.T + 1.0) ** degree
