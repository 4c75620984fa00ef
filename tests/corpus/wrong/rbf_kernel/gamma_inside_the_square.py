# origin: blind
# subtle: no
# mistake: gamma-squared
"""Squares gamma along with the distance."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-((gamma * np.linalg.norm(X[:, None] - Z, axis=2)) ** 2))
