# origin: informed
# subtle: no
# mistake: list-as-array
"""Subtracts a list from 1."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = [label * (np.dot(w, x) + b) for x, label in zip(X, y)]
    return np.maximum(0, 1 - margins)
