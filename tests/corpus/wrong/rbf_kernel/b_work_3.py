# origin: holdout
# subtle: yes
# mistake: two-features-only
"""Uses exactly two columns."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    kernel = np.ones((len(X), len(Z)))
    for c in range(2):
        kernel *= np.exp(-gamma * np.subtract.outer(X[:, c], Z[:, c]) ** 2)
    return kernel
