# origin: blind
# subtle: no
# mistake: not-accuracy
"""!= for ==: gives error rates."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    scores = np.zeros(len(splits))
    for i, (t, v) in enumerate(splits):
        fitted = clone(model).fit(X[t], y[t])
        scores[i] = np.mean(fitted.predict(X[v]) != y[v])
    return scores
