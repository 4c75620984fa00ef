# origin: informed
# subtle: yes
# mistake: assumes-floats
"""Multiplies by gamma in place, which integers refuse."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    d = ((X[:, None] - Z) ** 2).sum(axis=2)
    d *= -gamma
    return np.exp(d)
