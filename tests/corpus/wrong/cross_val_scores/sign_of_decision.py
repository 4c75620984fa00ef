# origin: blind
# subtle: yes
# mistake: none
"""Predicts with the sign of the decision function; wrong for {0, 1} labels."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[train], y[train])
        scores.append(np.mean(np.sign(model.decision_function(X[val])) == y[val]))
    return np.array(scores)
