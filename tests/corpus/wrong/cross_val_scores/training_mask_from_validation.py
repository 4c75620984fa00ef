# origin: blind
# subtle: yes
# mistake: train-assumed-complement
"""Trains on everything outside the validation fold."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    out = []
    for _, val in splits:
        held = np.isin(np.arange(len(y)), val)
        out.append(clone(model).fit(X[~held], y[~held]).score(X[held], y[held]))
    return np.array(out)
