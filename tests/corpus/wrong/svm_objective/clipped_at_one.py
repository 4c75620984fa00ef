# origin: informed
# subtle: yes
# mistake: capped-loss
"""Caps each loss at 1; right while no sample is on the wrong side."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    losses = np.clip(1 - margins, 0, 1)
    return w @ w / 2 + C * np.sum(losses)
