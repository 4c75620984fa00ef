# origin: blind
# subtle: no
# mistake: size-misread
""":-size for :size: drops that many rows instead of keeping them."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    seen = np.zeros((len(sizes), len(splits)))
    held = np.zeros_like(seen)
    for i, size in enumerate(sizes):
        for j, (t, v) in enumerate(splits):
            r = t[:-size]
            fitted = clone(model).fit(X[r], y[r])
            seen[i, j] = fitted.score(X[r], y[r])
            held[i, j] = fitted.score(X[v], y[v])
    return seen, held
