# origin: blind
# subtle: yes
# mistake: integer-array
"""Fills an array of X's type, which truncates the linear terms for integer input."""

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    features = np.ones((n, 1 + d + d * d), dtype=X.dtype)
    for i in range(n):
        features[i, 1 : d + 1] = np.sqrt(2) * X[i]
        features[i, d + 1 :] = np.outer(X[i], X[i]).ravel()
    return features
