# origin: blind
# subtle: no
# mistake: one-array-twice
"""Both names point at one array, so the validation scores overwrite the training scores."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    seen = held = np.zeros((len(sizes), len(splits)))
    for i, size in enumerate(sizes):
        for j, (t, v) in enumerate(splits):
            r = t[:size]
            fitted = clone(model).fit(X[r], y[r])
            seen[i, j] = fitted.score(X[r], y[r])
            held[i, j] = fitted.score(X[v], y[v])
    return seen, held
