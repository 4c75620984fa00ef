# origin: holdout
"""Takes the Kronecker square of each augmented row."""

import numpy as np


def quadratic_features(X):
    return [np.kron([*x, 1], [*x, 1]).tolist() for x in X]
