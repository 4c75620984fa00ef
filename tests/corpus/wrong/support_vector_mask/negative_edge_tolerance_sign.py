# origin: blind
# subtle: no
# mistake: one-sided-tolerance
"""Gives the tolerance the wrong sign for the negative class."""


def support_vector_mask(w, b, X, y, tol):
    f = X @ w + b
    return ((y == 1) & (f <= 1 + tol)) | ((y == -1) & (f >= -1 + tol))
