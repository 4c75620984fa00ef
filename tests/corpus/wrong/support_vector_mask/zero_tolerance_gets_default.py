# origin: holdout
# subtle: yes
# mistake: extra-tolerance
"""Replaces a zero tolerance with a default."""


def support_vector_mask(w, b, X, y, tol):
    tol = tol or 1e-3
    return y * (X @ w + b) <= 1 + tol
