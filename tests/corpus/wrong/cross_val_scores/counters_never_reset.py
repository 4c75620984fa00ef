# origin: blind
# subtle: no
# mistake: running-average
"""The hit counters run on from fold to fold."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    hits = total = 0
    out = []
    for t, v in splits:
        model.fit(X[t], y[t])
        hits += np.sum(model.predict(X[v]) == y[v])
        total += len(v)
        out.append(hits / total)
    return out
