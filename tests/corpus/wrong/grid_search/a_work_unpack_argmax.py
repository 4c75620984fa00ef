# origin: blind
# subtle: no
# mistake: flat-position
"""Unpacks the flat argmax into two positions, which raises."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            for t, v in splits:
                scores[i, j] += make_model(C, gamma).fit(X[t], y[t]).score(X[v], y[v])
    scores /= len(splits)
    i, j = np.argmax(scores)
    return Cs[i], gammas[j], scores
