# origin: informed
# subtle: no
# mistake: array-as-condition
"""Gives a whole array to Python's max."""


def hinge_losses(w, b, X, y):
    return max(0, 1 - y * (X @ w + b))
