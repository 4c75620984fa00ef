# origin: informed
# subtle: no
# mistake: one-distance
"""Takes one norm of X - Z."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * np.linalg.norm(X - Z) ** 2)
