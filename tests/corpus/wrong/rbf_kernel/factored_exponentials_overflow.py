# origin: blind
# subtle: yes
# mistake: not-finite
"""Splits the exponential into three factors, which overflow away from the origin."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    left, right = np.exp(-gamma * (X**2).sum(1)), np.exp(-gamma * (Z**2).sum(1))
    return np.outer(left, right) * np.exp(2 * gamma * X @ Z.T)
