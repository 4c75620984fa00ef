# origin: holdout
# mistake: scaled-outside mean-only
# subtle: no
"""Scales all rows first, and returns only the mean."""

import numpy as np
from sklearn.base import clone
from sklearn.preprocessing import StandardScaler


def nested_estimate(search, X, y, outer):
    X = StandardScaler().fit_transform(X)
    scores = []
    for train, test in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[test]) == y[test]))
    return np.mean(scores)
