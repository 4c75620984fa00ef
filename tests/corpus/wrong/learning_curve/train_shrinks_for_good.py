# origin: blind
# subtle: yes
# mistake: assumes-rising-sizes
"""Goes from large to small sizes by reversing them and overwrites train, assuming that sizes
rise.
"""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    a, b = np.zeros((2, len(sizes), len(splits)))
    for j, (t, v) in enumerate(splits):
        for i in reversed(range(len(sizes))):
            t = t[: sizes[i]]
            model.fit(X[t], y[t])
            a[i, j], b[i, j] = model.score(X[t], y[t]), model.score(X[v], y[v])
    return a, b
