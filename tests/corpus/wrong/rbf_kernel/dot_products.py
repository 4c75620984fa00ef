# origin: informed
# subtle: no
# mistake: dot-product-for-distance
"""Uses x·z."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * (X @ Z.T))
