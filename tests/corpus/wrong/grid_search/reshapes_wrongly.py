# origin: informed
# subtle: yes
# mistake: transposed
"""Fills column by column, and reshapes row by row."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = np.zeros((len(Cs), len(gammas)))
    for i, j in np.ndindex(table.shape):
        model, folds = make_model(Cs[i], gammas[j]), []
        for train, val in splits:
            model.fit(X[train], y[train])
            folds.append(model.score(X[val], y[val]))
        table[i, j] = np.mean(folds)
    i, j = np.argwhere(table == table.max())[-1]
    return Cs[i], gammas[j], table.T.reshape(table.shape)
