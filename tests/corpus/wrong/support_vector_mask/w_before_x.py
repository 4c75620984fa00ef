# origin: informed
# subtle: no
# mistake: product-order
"""Multiplies in the wrong order."""


def support_vector_mask(w, b, X, y, tol):
    return y * (w @ X + b) <= 1 + tol
