# origin: informed
# subtle: yes
# mistake: wrong-side-left-out
"""Leaves out the samples on the wrong side."""


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return (margins >= 0) & (margins <= 1 + tol)
