# origin: blind
"""A product of one-dimensional kernels."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    kernel = np.ones((len(X), len(Z)))
    for column in range(X.shape[1]):
        kernel *= np.exp(-gamma * np.subtract.outer(X[:, column], Z[:, column]) ** 2)
    return kernel
