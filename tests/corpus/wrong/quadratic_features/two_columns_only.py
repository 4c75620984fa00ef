# origin: blind
# subtle: yes
# mistake: fixed-columns
"""Writes out the map for two columns; wrong for any other number."""

import numpy as np


def quadratic_features(X):
    r = 2**0.5
    return np.array([[1, r * x[0], r * x[1], x[0] ** 2, x[1] ** 2, r * x[0] * x[1]] for x in X])
