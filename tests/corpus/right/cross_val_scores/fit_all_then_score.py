# origin: blind
"""Fits every clone first, last split first, and scores them afterwards as float32."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    fitted = [clone(model).fit(X[train], y[train]) for train, _ in splits[::-1]][::-1]
    return np.array(
        [m.score(X[v], y[v]) for m, (_, v) in zip(fitted, splits, strict=True)], dtype=np.float32
    )
