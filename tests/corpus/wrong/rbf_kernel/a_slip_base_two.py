# origin: blind
# subtle: no
# mistake: no-exponential
"""exp2 for exp: the base is 2."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    differences = X[:, None, :] - Z[None, :, :]
    return np.exp2(-gamma * np.sum(differences**2, axis=2))
