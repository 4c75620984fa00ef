# origin: holdout
"""Counts samples on the edge in full."""


def svm_subgradient(w, b, X, y, C):
    active = y * (X @ w + b) <= 1
    return w - C * (y[active] @ X[active]), -C * y[active].sum()
