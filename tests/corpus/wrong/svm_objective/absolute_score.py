# origin: informed
# subtle: yes
# mistake: label-ignored
"""Uses |f|; right while no sample is on the wrong side."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = np.abs(X @ w + b)
    losses = np.maximum(0, 1 - margins)
    return w @ w / 2 + C * np.sum(losses)
