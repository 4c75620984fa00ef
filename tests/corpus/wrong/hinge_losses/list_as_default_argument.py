# origin: informed
# subtle: no
# mistake: state-kept
"""Appends to a default argument."""

import numpy as np


def hinge_losses(w, b, X, y, losses=[]):
    for x, label in zip(X, y):
        losses.append(max(0, 1 - label * (np.dot(w, x) + b)))
    return losses
