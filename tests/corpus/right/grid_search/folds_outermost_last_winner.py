# origin: holdout
"""Loops over folds outermost and takes the last tied winner."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    cube = [
        [[make_model(gamma=g, C=c).fit(X[t], y[t]).score(X[v], y[v]) for c in Cs] for g in gammas]
        for t, v in splits
    ]
    table = np.mean(cube, axis=0).T
    i, j = np.argwhere(table == table.max())[-1]
    return [Cs[i], gammas[j], table.tolist()]
