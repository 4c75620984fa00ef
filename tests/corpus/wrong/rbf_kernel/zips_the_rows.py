# origin: informed
# subtle: no
# mistake: rows-paired
"""Pairs the rows off in place of crossing them."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return [np.exp(-gamma * np.sum((x - z) ** 2)) for x, z in zip(X, Z)]
