# origin: blind
"""Uses negated and repeated columns and a column of zeros."""

import numpy as np


def quadratic_features(X):
    pairs = (X[:, :, None] * X[:, None, :]).reshape(len(X), -1)
    return np.hstack([np.zeros((len(X), 1)), -pairs, X, -X, -np.ones((len(X), 1))])
