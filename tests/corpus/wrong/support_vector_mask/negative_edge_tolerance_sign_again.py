# origin: holdout
# subtle: no
# mistake: one-sided-tolerance
"""Moves the negative edge the wrong way."""


def support_vector_mask(w, b, X, y, tol):
    f = X @ w + b
    return ((y == 1) & (f <= 1 + tol)) | ((y == -1) & (f >= -1 + tol))
