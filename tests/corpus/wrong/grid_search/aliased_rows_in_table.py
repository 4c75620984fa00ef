# origin: holdout
# subtle: no
# mistake: aliased-rows
"""Builds the table from one repeated list."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    s = [[0.0] * len(gammas)] * len(Cs)
    for i, c in enumerate(Cs):
        for j, g in enumerate(gammas):
            s[i][j] = np.mean(cross_val_scores(make_model(c, g), X, y, splits))
    i, j = np.unravel_index(np.argmax(s), np.shape(s))
    return Cs[i], gammas[j], np.array(s)
