# origin: informed
# subtle: no
# mistake: errors-for-scores
"""Returns errors, as the plots show them."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    a, b = (np.zeros((len(sizes), len(splits))) for _ in range(2))
    for i, size in enumerate(sizes):
        for j, (t, v) in enumerate(splits):
            model.fit(X[t[:size]], y[t[:size]])
            a[i][j], b[i][j] = model.score(X[t[:size]], y[t[:size]]), model.score(X[v], y[v])
    return 1 - a, 1 - b
