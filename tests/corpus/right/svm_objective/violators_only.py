# origin: blind
"""Sums over the violators alone, in closed form."""


def svm_objective(w, b, X, y, C):
    bad = y * (X @ w + b) < 1
    return w @ w / 2 + C * (bad.sum() - (y[bad] @ X[bad]) @ w - b * y[bad].sum())
