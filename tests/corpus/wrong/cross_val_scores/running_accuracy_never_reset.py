# origin: holdout
# subtle: no
# mistake: running-average
"""Never resets the counters between folds."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    hits = seen = 0
    out = []
    for t, v in splits:
        hits += np.sum(model.fit(X[t], y[t]).predict(X[v]) == y[v])
        seen += len(v)
        out.append(hits / seen)
    return out
