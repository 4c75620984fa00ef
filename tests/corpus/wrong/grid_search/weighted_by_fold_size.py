# origin: blind
# subtle: yes
# mistake: weighted-by-fold-size
"""Weights folds by their size; differs from the plain mean on unequal folds."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = cross_val_scores(make_model(C, gamma), X, y, splits)
            scores[i, j] = np.average(folds, weights=[len(v) for _, v in splits])
    i, j = np.unravel_index(np.argmax(scores), scores.shape)
    return Cs[i], gammas[j], scores
