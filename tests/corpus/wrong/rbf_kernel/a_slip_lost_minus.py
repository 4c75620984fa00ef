# origin: blind
# subtle: no
# mistake: no-minus
"""The minus sign is lost, so the kernel grows with distance."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    differences = X[:, None, :] - Z[None, :, :]
    return np.exp(gamma * np.sum(differences**2, axis=2))
