# origin: informed
# subtle: no
# mistake: last-pair-returned
"""Forgets to raise the running best."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    table, best = np.zeros((len(Cs), len(gammas))), -1
    for i, j in np.ndindex(table.shape):
        model = make_model(Cs[i], gammas[j])
        table[i, j] = np.mean([model.fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits])
        if table[i, j] > best:
            pair = Cs[i], gammas[j]
    return *pair, table
