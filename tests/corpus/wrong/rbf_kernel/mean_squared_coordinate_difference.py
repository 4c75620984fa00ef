# origin: holdout
# subtle: no
# mistake: wrong-distance
"""Averages the squared differences."""

import math

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.array([[math.exp(-gamma * np.mean((x - z) ** 2)) for z in Z] for x in X])
