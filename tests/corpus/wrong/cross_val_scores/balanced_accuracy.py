# origin: blind
# subtle: yes
# mistake: not-accuracy
"""Averages per-class recall; differs from accuracy on unbalanced folds."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[train], y[train])
        pred, truth = model.predict(X[val]), y[val]
        scores.append(np.mean([np.mean(pred[truth == c] == c) for c in np.unique(truth)]))
    return np.array(scores)
