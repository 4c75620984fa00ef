# origin: blind
# subtle: yes
# mistake: misplaced-scores
"""Collects split by split and reshapes as if size by size."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    a, b = [], []
    for t, v in splits:
        for s in sizes:
            m = clone(model).fit(X[t[:s]], y[t[:s]])
            a.append(m.score(X[t[:s]], y[t[:s]]))
            b.append(m.score(X[v], y[v]))
    return np.reshape(a, (len(sizes), -1)), np.reshape(b, (len(sizes), -1))
