# origin: informed
# subtle: no
# mistake: labels-recoded
"""Recodes the labels."""


def support_vector_mask(w, b, X, y, tol):
    return (y + 1) / 2 * (X @ w + b) <= 1 + tol
