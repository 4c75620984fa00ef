# origin: holdout
# subtle: no
# mistake: capped-loss
"""Caps each loss at one."""


def hinge_losses(w, b, X, y):
    return (1 - y * (X.dot(w) + b)).clip(0, 1)
