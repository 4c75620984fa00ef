# origin: blind
# subtle: yes
# mistake: degree-ignored
"""Hard-codes the square; wrong for any other degree."""


def polynomial_kernel(X, Z, degree):
    return (X @ Z.T + 1) ** 2
