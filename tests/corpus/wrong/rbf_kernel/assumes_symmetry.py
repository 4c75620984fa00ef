# origin: blind
# subtle: yes
# mistake: assumes-symmetry
"""Fills one triangle and mirrors it; right only when Z is X."""

import math

import numpy as np


def rbf_kernel(X, Z, gamma):
    K = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(i, len(Z)):
            diff = X[i] - Z[j]
            K[i, j] = K[j, i] = math.exp(-gamma * diff.dot(diff))
    return K
