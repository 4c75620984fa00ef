# origin: blind
"""Refits the winner on all the rows for a printout, and returns a named tuple."""

from collections import namedtuple

import numpy as np
from ex02_cross_validation import cross_val_scores

GridOutcome = namedtuple("GridOutcome", "C gamma scores")


def grid_search(make_model, Cs, gammas, X, y, splits, refit=True):
    scores = np.array(
        [[np.mean(cross_val_scores(make_model(C, g), X, y, splits)) for g in gammas] for C in Cs]
    )
    C, gamma = min(
        ((Cs[i], gammas[j]) for i, j in np.argwhere(scores == scores.max())),
        key=lambda p: (p[1], -p[0]),
    )
    if refit:
        print("training accuracy of the winner:", make_model(C, gamma).fit(X, y).score(X, y))
    return GridOutcome(float(C), float(gamma), scores)
