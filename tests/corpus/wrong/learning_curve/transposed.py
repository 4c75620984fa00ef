# origin: blind
# subtle: no
# mistake: transposed
"""Returns one row per split; the shape or the order is wrong."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    train_scores = np.zeros((len(sizes), len(splits)))
    val_scores = np.zeros_like(train_scores)
    for j, (train, val) in enumerate(splits):
        for i, size in enumerate(sizes):
            rows = train[:size]
            fitted = clone(model).fit(X[rows], y[rows])
            train_scores[i, j] = fitted.score(X[rows], y[rows])
            val_scores[i, j] = fitted.score(X[val], y[val])
    return train_scores.T, val_scores.T
