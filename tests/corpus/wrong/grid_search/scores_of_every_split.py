# origin: informed
# subtle: no
# mistake: not-averaged
"""Keeps the score of every split."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = np.zeros((len(Cs), len(gammas), len(splits)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            model, scores = make_model(C, gamma), []
            for train, val in splits:
                model.fit(X[train], y[train])
                scores.append(model.score(X[val], y[val]))
            table[i, j] = scores
    i, j = np.unravel_index(table.mean(axis=2).argmax(), table.shape[:2])
    return Cs[i], gammas[j], table
