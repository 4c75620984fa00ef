# origin: informed
# subtle: no
# mistake: no-minus
"""Leaves out the minus sign."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(gamma * np.sum((X[:, None] - Z) ** 2, axis=2))
