# origin: blind
# subtle: yes
# mistake: diagonal-forced
"""Sets the diagonal to one although X and Z may differ."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    d = ((X[:, None] - Z) ** 2).sum(axis=-1)
    if X.shape == Z.shape:
        np.fill_diagonal(d, 0)
    return np.exp(-gamma * d)
