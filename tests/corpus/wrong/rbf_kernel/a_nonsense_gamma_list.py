# origin: blind
# subtle: no
# mistake: none
"""Repeats gamma once for every sample."""


def rbf_kernel(X, Z, gamma):
    return [gamma] * (len(X) + len(Z))
