# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 columns."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * ((X[:, None] - Z)[..., :1000] ** 2).sum(axis=2))
