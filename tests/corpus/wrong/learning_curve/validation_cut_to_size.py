# origin: holdout
# subtle: yes
# mistake: shrinking-validation
"""Cuts the validation fold to the training size too."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    a, b = np.zeros((2, len(sizes), len(splits)))
    for i, j in np.ndindex(a.shape):
        t, v = (rows[: sizes[i]] for rows in splits[j])
        model.fit(X[t], y[t])
        a[i, j], b[i, j] = model.score(X[t], y[t]), model.score(X[v], y[v])
    return a, b
