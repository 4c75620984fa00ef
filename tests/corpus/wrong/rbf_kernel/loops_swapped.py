# origin: informed
# subtle: yes
# mistake: transposed
"""Has a row for each z."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return [[np.exp(-gamma * np.sum((x - z) ** 2)) for x in X] for z in Z]
