# origin: blind
# subtle: no
# mistake: aliased-rows
"""Builds the table by list multiplication, so that all its rows are one list."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    table = [[0.0] * len(gammas)] * len(Cs)
    best = (-1, None, None)
    for i, c in enumerate(Cs):
        for j, g in enumerate(gammas):
            table[i][j] = np.mean(cross_val_scores(make_model(c, g), X, y, splits))
            if table[i][j] > best[0]:
                best = (table[i][j], c, g)
    return best[1], best[2], np.array(table)
