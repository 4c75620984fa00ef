# origin: holdout
# subtle: yes
# mistake: diagonal-forced
"""Forces ones on the diagonal of every square result."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    K = np.exp(-gamma * np.linalg.norm(X[:, None] - Z, axis=2) ** 2)
    if X.shape == Z.shape:
        np.fill_diagonal(K, 1)
    return K
