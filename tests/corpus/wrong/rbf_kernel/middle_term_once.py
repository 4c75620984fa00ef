# origin: informed
# subtle: no
# mistake: wrong-expansion
"""Forgets the 2 in the expanded square."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    lengths = np.sum(X**2, axis=1)[:, None] + np.sum(Z**2, axis=1)
    return np.exp(-gamma * (lengths - X @ Z.T))
