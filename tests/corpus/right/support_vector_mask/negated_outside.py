# origin: blind
"""Negates the points that are safely outside, with a default tolerance."""


def support_vector_mask(w, b, X, y, tol=1e-3):
    return ~(y * (X @ w + b) - 1 > tol)
