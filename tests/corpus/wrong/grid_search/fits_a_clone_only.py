# origin: informed
# subtle: no
# mistake: never-fitted
"""Fits a clone, and uses the original."""

import numpy as np
from sklearn.base import clone


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = np.zeros((len(Cs), len(gammas)))
    for i, j in np.ndindex(table.shape):
        model, folds = make_model(Cs[i], gammas[j]), []
        for train, val in splits:
            clone(model).fit(X[train], y[train])
            folds.append(model.score(X[val], y[val]))
        table[i, j] = np.mean(folds)
    i, j = np.argwhere(table == table.max())[-1]
    return Cs[i], gammas[j], table
