# origin: blind
# subtle: yes
# mistake: position-misread
"""Unravels the flat argmax with the wrong length; right only on square grids."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = cross_val_scores(make_model(C, gamma), X, y, splits)
            scores[i, j] = np.mean(folds)
    i, j = divmod(int(np.argmax(scores)), len(Cs))
    return Cs[i], gammas[j], scores
