# origin: holdout
"""Keeps a dictionary and breaks ties towards small gamma."""

import numpy as np
from ex02_cross_validation import cross_val_scores


def grid_search(make_model, Cs, gammas, X, y, splits):
    seen = {
        (c, g): np.mean(cross_val_scores(make_model(c, g), X, y, splits))
        for g in sorted(gammas)
        for c in Cs
    }
    c, g = max(seen, key=seen.get)
    return c, g, np.array([[seen[a, b] for b in gammas] for a in Cs])
