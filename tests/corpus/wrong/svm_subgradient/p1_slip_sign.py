# origin: holdout
# mistake: hinge-sign
# subtle: no
"""The intercept slope has lost its sign."""


def svm_subgradient(w, b, X, y, C):
    active = y * (X @ w + b) <= 1
    return w - C * (y[active] @ X[active]), C * y[active].sum()
