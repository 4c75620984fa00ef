# origin: blind
# subtle: no
# mistake: positions-returned
"""Returns the winner's indices instead of its values, on any input."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            folds = cross_val_scores(make_model(C, gamma), X, y, splits)
            scores[i, j] = np.mean(folds)
    i, j = np.unravel_index(np.argmax(scores), scores.shape)
    return i, j, scores
