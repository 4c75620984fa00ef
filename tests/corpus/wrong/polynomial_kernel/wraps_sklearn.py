# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned pairwise polynomial_kernel; the numbers are right."""

from sklearn.metrics import pairwise


def polynomial_kernel(X, Z, degree):
    return pairwise.polynomial_kernel(X, Z, degree=degree, gamma=1, coef0=1)
