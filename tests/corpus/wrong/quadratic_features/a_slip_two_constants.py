# origin: blind
# subtle: no
# mistake: wrong-weights
"""Two constant columns: every dot product is 1 too large."""

import numpy as np


def quadratic_features(X):
    n = len(X)
    products = (X[:, :, None] * X[:, None, :]).reshape(n, -1)
    return np.hstack([np.ones((n, 2)), np.sqrt(2) * X, products])
