# origin: informed
# subtle: no
# mistake: assumes-five-splits
"""Counts up to five splits."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    seen, held = [], []
    for size in sizes:
        seen.append([])
        held.append([])
        for train, val in [splits[k] for k in range(5)]:
            rows = train[:size]
            model.fit(X[rows], y[rows])
            seen[-1].append(model.score(X[rows], y[rows]))
            held[-1].append(model.score(X[val], y[val]))
    return np.array(seen), np.array(held)
