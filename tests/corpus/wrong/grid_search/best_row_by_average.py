# origin: holdout
# subtle: yes
# mistake: chosen-separately
"""Picks C by its row average and then the best gamma in that row."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    s = np.array(
        [[np.mean(cross_val_scores(make_model(c, g), X, y, splits)) for g in gammas] for c in Cs]
    )
    i = s.mean(axis=1).argmax()
    return Cs[i], gammas[s[i].argmax()], s
