# origin: blind
# subtle: yes
# mistake: grid-reordered
"""Sorts the grid with np.unique, so the table no longer follows the given order."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    Cs, gammas = np.unique(Cs), np.unique(gammas)
    s = np.zeros((len(Cs), len(gammas)))
    for i, j in np.ndindex(s.shape):
        s[i, j] = np.mean(cross_val_scores(make_model(Cs[i], gammas[j]), X, y, splits))
    i, j = np.unravel_index(s.argmax(), s.shape)
    return Cs[i], gammas[j], s
