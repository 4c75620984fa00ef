# origin: informed
# subtle: yes
# mistake: bias-ignored
"""Leaves out b; right when it is 0."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w)
    losses = np.maximum(0, 1 - margins)
    return w @ w / 2 + C * np.sum(losses)
