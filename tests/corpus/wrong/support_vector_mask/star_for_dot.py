# origin: informed
# subtle: no
# mistake: elementwise-product
"""Multiplies entry by entry."""


def support_vector_mask(w, b, X, y, tol):
    return y * (w * X + b) <= 1 + tol
