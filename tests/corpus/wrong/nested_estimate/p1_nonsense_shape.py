# origin: holdout
# mistake: none
# subtle: no
"""Returns the shape of X."""

import numpy as np


def nested_estimate(search, X, y, outer):
    return np.array(X.shape)
