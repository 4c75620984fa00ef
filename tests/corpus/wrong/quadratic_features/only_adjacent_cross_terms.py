# origin: blind
# subtle: yes
# mistake: some-pairs-missing
"""Multiplies only neighbouring columns."""

import numpy as np


def quadratic_features(X):
    r = np.sqrt(2)
    return np.c_[np.ones(len(X)), r * X, X**2, r * X[:, :-1] * X[:, 1:]]
