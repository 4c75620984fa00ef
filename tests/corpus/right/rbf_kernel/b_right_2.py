# origin: holdout
"""Multiplies one Gaussian for each column."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    kernel = np.ones((len(X), len(Z)))
    for c in range(X.shape[1]):
        kernel *= np.exp(-gamma * np.subtract.outer(X[:, c], Z[:, c]) ** 2)
    return kernel
