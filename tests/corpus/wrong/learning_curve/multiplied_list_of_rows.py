# origin: informed
# subtle: no
# mistake: aliased-rows
"""Builds each table by multiplying a list."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    a, b = ([[0.0] * len(splits)] * len(sizes) for _ in range(2))
    for i, size in enumerate(sizes):
        for j, (t, v) in enumerate(splits):
            model.fit(X[t[:size]], y[t[:size]])
            a[i][j], b[i][j] = model.score(X[t[:size]], y[t[:size]]), model.score(X[v], y[v])
    return np.array(a), np.array(b)
