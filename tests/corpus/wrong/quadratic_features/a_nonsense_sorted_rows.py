# origin: blind
# subtle: no
# mistake: none
"""Sorts each row."""

import numpy as np


def quadratic_features(X):
    return np.sort(X, axis=1)
