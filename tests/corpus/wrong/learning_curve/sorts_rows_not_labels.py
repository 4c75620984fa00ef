# origin: informed
# subtle: yes
# mistake: labels-misaligned
"""Sorts the rows of X but not the labels."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    seen, unseen = np.zeros((2, len(sizes), len(splits)))
    for i, size in enumerate(sizes):
        for j, (pool, val) in enumerate(splits):
            train = pool[:size]
            model.fit(X[np.sort(train)], y[train])
            seen[i, j] = model.score(X[train], y[train])
            unseen[i, j] = model.score(X[val], y[val])
    return seen, unseen
