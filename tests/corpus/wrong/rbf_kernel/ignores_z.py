# origin: informed
# subtle: yes
# mistake: one-set-only
"""Compares X with itself."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return [[np.exp(-gamma * np.sum((x - z) ** 2)) for z in X] for x in X]
