# origin: blind
"""Loops over folds first, builds models by keyword, and takes the middle tied cell."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    cube = np.zeros((len(splits), len(gammas), len(Cs)))
    for f, (t, v) in enumerate(splits):
        for j, i in np.ndindex(cube.shape[1:]):
            cube[f, j, i] = np.mean(
                make_model(gamma=gammas[j], C=Cs[i]).fit(X[t], y[t]).predict(X[v]) == y[v]
            )
    scores = cube.mean(axis=0).T
    tied = np.argwhere(scores == scores.max())
    i, j = tied[len(tied) // 2]
    return Cs[i], gammas[j], scores
