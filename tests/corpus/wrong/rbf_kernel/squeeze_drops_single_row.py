# origin: holdout
# subtle: yes
# mistake: none
"""Squeezes the result, losing an axis for a single row."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(2, keepdims=True)).squeeze()
