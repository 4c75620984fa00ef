# origin: blind
"""Returns a list of Kronecker squares with redundant columns."""

import numpy as np


def quadratic_features(X):
    return [np.kron(row + [1], row + [1]).tolist() for row in X.tolist()]
