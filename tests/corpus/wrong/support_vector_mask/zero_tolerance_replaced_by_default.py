# origin: blind
# subtle: yes
# mistake: extra-tolerance
"""Treats a tolerance of zero as missing."""


def support_vector_mask(w, b, X, y, tol):
    tol = tol or 1e-3
    return y * (X @ w + b) <= 1 + tol
