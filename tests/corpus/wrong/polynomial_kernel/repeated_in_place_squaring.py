# origin: holdout
# subtle: yes
# mistake: repeated-squaring
"""Squares repeatedly, which is right only up to degree two."""


def polynomial_kernel(X, Z, degree):
    K = X @ Z.T + 1
    for _ in range(degree - 1):
        K *= K
    return K
