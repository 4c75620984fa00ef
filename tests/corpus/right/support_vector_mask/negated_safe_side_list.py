# origin: holdout
"""Negates being safely beyond the edge, in a list."""


def support_vector_mask(w, b, X, y, tol):
    return [not (t * (float(x @ w) + b) > 1 + tol) for x, t in zip(X, y)]
