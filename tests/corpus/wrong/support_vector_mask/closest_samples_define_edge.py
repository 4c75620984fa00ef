# origin: holdout
# subtle: no
# mistake: none
"""Takes the smallest margin as the edge."""


def support_vector_mask(w, b, X, y, tol):
    m = y * (X @ w + b)
    return m <= m.min() + tol
