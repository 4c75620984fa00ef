# origin: holdout
"""Writes the hinge with an absolute value."""

import numpy as np


def hinge_losses(w, b, X, y):
    gap = 1 - np.einsum("i,ij,j->i", y, X, w) - y * b
    return (gap + abs(gap)) / 2
