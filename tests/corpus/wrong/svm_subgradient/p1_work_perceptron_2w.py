# origin: holdout
# mistake: norm-term-wrong only-errors-pull
# subtle: no
"""Counts only errors, and doubles the penalty."""


def svm_subgradient(w, b, X, y, C):
    active = y * (X @ w + b) <= 0
    return 2 * w - C * (y[active] @ X[active]), -C * y[active].sum()
