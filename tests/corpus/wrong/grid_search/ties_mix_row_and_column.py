# origin: blind
# subtle: yes
# mistake: chosen-separately
"""Finds the best row and best column apart; diagonal ties give a cell that is
no winner."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = cross_val_scores(make_model(C, gamma), X, y, splits)
            scores[i, j] = np.mean(folds)
    i, j = scores.max(axis=1).argmax(), scores.max(axis=0).argmax()
    return Cs[i], gammas[j], scores
