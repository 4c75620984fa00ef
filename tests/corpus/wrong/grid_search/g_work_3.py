# origin: blind
# subtle: yes
# mistake: pairs-left-out
"""Searches gamma at the first C and then C at that gamma; other cells stay zero."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    scores = np.zeros((len(Cs), len(gammas)))
    for j, gamma in enumerate(gammas):
        scores[0, j] = np.mean(cross_val_scores(make_model(Cs[0], gamma), X, y, splits))
    j = scores[0].argmax()
    for i, C in enumerate(Cs):
        scores[i, j] = np.mean(cross_val_scores(make_model(C, gammas[j]), X, y, splits))
    return Cs[scores[:, j].argmax()], gammas[j], scores
