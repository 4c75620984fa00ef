# origin: holdout
# subtle: no
# mistake: last-pair-returned
"""Forgets to update the best score so far."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    s = np.array(
        [[np.mean(cross_val_scores(make_model(c, g), X, y, splits)) for g in gammas] for c in Cs]
    )
    top, pair = -1, None
    for (i, j), value in np.ndenumerate(s):
        if value > top:
            pair = Cs[i], gammas[j]
    return *pair, s
