# origin: informed
# subtle: no
# mistake: no-hinge
"""Lets losses go below 0."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    losses = 1 - margins
    return w @ w / 2 + C * np.sum(losses)
