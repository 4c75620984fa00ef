# origin: holdout
# subtle: no
# mistake: none
"""Returns the grid values joined together."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    return np.concatenate([Cs, gammas])
