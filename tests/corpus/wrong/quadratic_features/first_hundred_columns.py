# origin: informed
# subtle: no
# mistake: size-limit
"""Lifts only 100 columns."""

import numpy as np


def quadratic_features(X):
    rows = np.column_stack([np.ones(len(X)), X[:, :100]])
    return np.array([np.outer(row, row).ravel() for row in rows])
