# origin: informed
# subtle: no
# mistake: gamma-outside-exp
"""Puts gamma before the exponential."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return gamma * np.exp(-((X[:, None] - Z) ** 2).sum(axis=2))
