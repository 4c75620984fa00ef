# origin: informed
# subtle: no
# mistake: errors-only
"""Marks only the errors."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return margins < 0
