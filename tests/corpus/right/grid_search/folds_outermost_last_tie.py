# origin: blind
"""Loops over the folds outermost and picks the last tied winner."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    cube = np.array(
        [
            [
                [make_model(gamma=g, C=c).fit(X[t], y[t]).score(X[v], y[v]) for g in gammas]
                for c in Cs
            ]
            for t, v in splits
        ]
    )
    scores = cube.mean(axis=0)
    i, j = np.argwhere(scores == scores.max())[-1]
    return [Cs[i], gammas[j], scores.tolist()]
