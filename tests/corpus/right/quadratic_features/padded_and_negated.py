# origin: blind
"""Negated columns, a column of zeros and a constant split in two; a tuple of rows."""

import numpy as np


def quadratic_features(X):
    return tuple(np.concatenate([[0, 0.6, -0.8], -x, x, -np.kron(x, x)]) for x in X)
