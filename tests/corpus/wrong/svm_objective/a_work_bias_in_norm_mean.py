# origin: blind
# subtle: no
# mistake: mean-loss bias-in-norm
"""Two faults: the intercept is part of the norm, and the losses are averaged."""

import numpy as np


def svm_objective(w, b, X, y, C):
    weights = np.append(w, b)
    padded = np.column_stack([X, np.ones(len(X))])
    losses = np.clip(1 - y * (padded @ weights), 0, None)
    return 0.5 * weights @ weights + C * losses.mean()
