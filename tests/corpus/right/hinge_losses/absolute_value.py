# origin: blind
"""Writes the positive part with an absolute value."""

import numpy as np


def hinge_losses(w, b, X, y):
    slack = 1 - y * (np.einsum("ij,j->i", X, w) + b)
    return (slack + abs(slack)) / 2
