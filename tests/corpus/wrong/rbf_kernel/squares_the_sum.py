# origin: informed
# subtle: yes
# mistake: wrong-distance
"""Squares after summing; right for one column."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * np.sum(X[:, None] - Z, axis=2) ** 2)
