# origin: blind
# subtle: yes
# mistake: bias-subtracted
"""- for +: the intercept has the wrong sign, which is right only when b is 0."""

import numpy as np


def svm_objective(w, b, X, y, C):
    losses = np.maximum(0, 1 - y * (X @ w - b))
    return 0.5 * (w @ w) + C * losses.sum()
