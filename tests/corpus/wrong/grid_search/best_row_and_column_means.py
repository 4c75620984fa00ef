# origin: blind
# subtle: yes
# mistake: chosen-separately
"""Picks C and gamma separately by their average scores."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    s = np.array(
        [[np.mean(cross_val_scores(make_model(c, g), X, y, splits)) for g in gammas] for c in Cs]
    )
    return Cs[s.mean(axis=1).argmax()], gammas[s.mean(axis=0).argmax()], s
