# origin: blind
# subtle: no
# mistake: none
"""Returns the outer product of the two grids."""

import numpy as np


def grid_search(make_model, Cs, gammas, X, y, splits):
    return np.outer(Cs, gammas)
