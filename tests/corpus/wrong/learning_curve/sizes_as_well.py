# origin: informed
# subtle: no
# mistake: extra-results
"""Returns the sizes first, as scikit-learn does."""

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
    return sizes, np.array(seen), np.array(held)
