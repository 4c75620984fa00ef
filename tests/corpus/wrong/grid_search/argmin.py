# origin: blind
# subtle: no
# mistake: minimised
"""Picks the lowest score, as if it were an error; any uneven grid shows it."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = cross_val_scores(make_model(C, gamma), X, y, splits)
            scores[i, j] = np.mean(folds)
    i, j = np.unravel_index(np.argmin(scores), scores.shape)
    return Cs[i], gammas[j], scores
