# origin: blind
# subtle: no
# mistake: none
"""Returns the quotient and remainder of n by k."""


def kfold_indices(n, k, rng):
    return divmod(n, k)
