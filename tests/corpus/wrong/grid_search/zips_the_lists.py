# origin: informed
# subtle: no
# mistake: zipped-grid
"""Walks the diagonal."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = np.zeros((len(Cs), len(gammas)))
    for i, j in zip(range(len(Cs)), range(len(gammas)), strict=False):
        model, folds = make_model(Cs[i], gammas[j]), []
        for train, val in splits:
            model.fit(X[train], y[train])
            folds.append(model.score(X[val], y[val]))
        table[i, j] = np.mean(folds)
    i, j = np.argwhere(table == table.max())[-1]
    return Cs[i], gammas[j], table
