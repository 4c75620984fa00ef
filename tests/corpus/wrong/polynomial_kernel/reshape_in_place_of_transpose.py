# origin: blind
# subtle: no
# mistake: z-not-transposed
"""Reshapes Z instead of transposing it."""


def polynomial_kernel(X, Z, degree):
    return (X @ Z.reshape(X.shape[1], -1) + 1) ** degree
