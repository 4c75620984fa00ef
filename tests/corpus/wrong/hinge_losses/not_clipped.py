# origin: blind
# subtle: no
# mistake: no-hinge
"""Leaves out the maximum; negative for points beyond the band."""


def hinge_losses(w, b, X, y):
    f = X @ w + b
    return 1 - y * f
