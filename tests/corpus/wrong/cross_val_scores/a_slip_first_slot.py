# origin: blind
# subtle: no
# mistake: none
"""scores[0] for scores[i]: only the first entry is ever written."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    scores = np.zeros(len(splits))
    for i, (t, v) in enumerate(splits):
        fitted = clone(model).fit(X[t], y[t])
        scores[0] = np.mean(fitted.predict(X[v]) == y[v])
    return scores
