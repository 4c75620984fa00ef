# origin: blind
# subtle: no
# mistake: none
"""vstack for hstack: raises unless X has one column, and then has three times the rows."""

import numpy as np


def quadratic_features(X):
    n = len(X)
    products = (X[:, :, None] * X[:, None, :]).reshape(n, -1)
    return np.vstack([np.ones((n, 1)), np.sqrt(2) * X, products])
