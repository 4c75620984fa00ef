# origin: blind
# subtle: yes
# mistake: transposed
"""Returns the (len(Z), len(X)) matrix; right when Z is X."""


def polynomial_kernel(X, Z, degree):
    return (Z @ X.T + 1) ** degree
