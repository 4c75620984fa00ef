# origin: blind
# subtle: yes
# mistake: assumes-zero-one
"""Takes accuracy as 1 minus the mean absolute error, which holds only for 0/1 labels."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, test in splits:
        predicted = clone(model).fit(X[train], y[train]).predict(X[test])
        scores.append(1 - np.abs(predicted - y[test]).sum() / len(test))
    return np.array(scores)
