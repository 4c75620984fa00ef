# origin: informed
# subtle: no
# mistake: mask-inverted
"""Marks the samples beyond the edge."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins > 1 + tol
