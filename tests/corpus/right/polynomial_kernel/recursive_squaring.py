# origin: blind
"""Raises to the power by recursive squaring."""


def polynomial_kernel(X, Z, degree):
    if degree == 1:
        return X @ Z.T + 1
    half = polynomial_kernel(X, Z, degree // 2)
    return half * half * (polynomial_kernel(X, Z, 1) if degree % 2 else 1)
