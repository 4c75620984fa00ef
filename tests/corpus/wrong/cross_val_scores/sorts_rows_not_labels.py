# origin: informed
# subtle: yes
# mistake: labels-misaligned
"""Sorts the rows of X but not the labels."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[np.sort(train)], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
