# origin: blind
"""Multiplies by a mask, which leaves negative zeros."""


def hinge_losses(w, b, X, y):
    slack = 1.0 - y * (X.dot(w) + b)
    return slack * (slack > 0)
