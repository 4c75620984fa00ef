# origin: informed
# subtle: no
# mistake: bias-per-column
"""Adds b to every product."""


def support_vector_mask(w, b, X, y, tol):
    return y * (X * w + b).sum(axis=1) <= 1 + tol
