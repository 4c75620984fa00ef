# origin: informed
# subtle: yes
# mistake: assumes-equal-lengths
"""Takes both lengths from X."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    rows = range(len(X))
    return np.array([[np.exp(-gamma * np.sum((X[i] - Z[j]) ** 2)) for j in rows] for i in rows])
