# origin: blind
# subtle: no
# mistake: none
"""** for *: raises C to the summed losses."""

import numpy as np


def svm_objective(w, b, X, y, C):
    losses = np.maximum(0, 1 - y * (X @ w + b))
    return 0.5 * (w @ w) + C ** losses.sum()
