# origin: informed
# subtle: yes
# mistake: fixed-columns
"""Copies the map for a single column."""

import numpy as np


def quadratic_features(X):
    x = X[:, 0]
    return np.column_stack([np.ones(len(x)), np.sqrt(2) * x, x**2])
