# origin: informed
# subtle: no
# mistake: not-accuracy
"""Returns percentages."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    seen, held = [], []
    for size in sizes:
        seen.append([])
        held.append([])
        for train, val in splits:
            rows = train[:size]
            model.fit(X[rows], y[rows])
            seen[-1].append(model.score(X[rows], y[rows]))
            held[-1].append(model.score(X[val], y[val]))
    return 100 * np.array(seen), 100 * np.array(held)
