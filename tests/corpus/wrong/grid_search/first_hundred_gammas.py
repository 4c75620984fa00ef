# origin: informed
# subtle: no
# mistake: size-limit
"""Tries at most 100 gammas."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas[:100]):
            model, scores = make_model(C, gamma), []
            for train, val in splits:
                model.fit(X[train], y[train])
                scores.append(model.score(X[val], y[val]))
            table[i, j] = np.mean(scores)
    i, j = np.unravel_index(table.argmax(), table.shape)
    return Cs[i], gammas[j], table
