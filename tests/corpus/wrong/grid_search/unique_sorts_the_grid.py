# origin: holdout
# subtle: yes
# mistake: grid-reordered
"""Removes duplicates with np.unique, which reorders the table."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    Cs, gammas = np.unique(Cs), np.unique(gammas)
    s = np.array(
        [[np.mean(cross_val_scores(make_model(c, g), X, y, splits)) for g in gammas] for c in Cs]
    )
    i, j = divmod(s.argmax(), len(gammas))
    return Cs[i], gammas[j], s
