# origin: blind
# subtle: yes
# mistake: chosen-separately
"""Picks C and gamma by row and column means; wrong when the peak is off those lines."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = cross_val_scores(make_model(C, gamma), X, y, splits)
            scores[i, j] = np.mean(folds)
    i, j = scores.mean(axis=1).argmax(), scores.mean(axis=0).argmax()
    return Cs[i], gammas[j], scores
