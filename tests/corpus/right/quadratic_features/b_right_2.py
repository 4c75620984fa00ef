# origin: holdout
"""Takes the Kronecker square of each padded row."""

import numpy as np


def quadratic_features(X):
    padded = np.column_stack([X, np.ones(len(X))])
    return np.array([np.kron(row, row) for row in padded])
