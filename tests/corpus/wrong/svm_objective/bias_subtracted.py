# origin: informed
# subtle: yes
# mistake: bias-subtracted
"""Uses w.x - b; right when b is 0."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w - b)
    losses = np.maximum(0, 1 - margins)
    return w @ w / 2 + C * np.sum(losses)
