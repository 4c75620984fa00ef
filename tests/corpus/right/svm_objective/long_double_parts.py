# origin: blind
"""Works in long double, and prints both parts."""

import numpy as np


def svm_objective(w, b, X, y, C, verbose=True):
    weights = w.astype(np.longdouble)
    penalty = np.square(weights).sum() / 2
    loss = (1 - y * (X @ weights + b)).clip(min=0).sum()
    if verbose:
        print({"penalty": float(penalty), "loss": float(loss)})
    return penalty + C * loss
