# origin: holdout
# subtle: no
# mistake: misplaced-scores
"""Reshapes split-major results instead of transposing."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    flat = [
        (model.fit(X[t[:m]], y[t[:m]]).score(X[t[:m]], y[t[:m]]), model.score(X[v], y[v]))
        for t, v in splits
        for m in sizes
    ]
    return tuple(np.reshape(part, (len(sizes), -1)) for part in zip(*flat))
