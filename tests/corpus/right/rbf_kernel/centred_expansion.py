# origin: blind
"""Expands the square after centring, in long double and unclipped."""

import numpy as np


def rbf_kernel(X, Z=None, gamma=1.0):
    Z = X if Z is None else Z
    centre = X.mean(axis=0).astype(np.longdouble)
    A, B = X - centre, Z - centre
    squared = (A * A).sum(axis=1)[:, None] + (B * B).sum(axis=1) - 2 * A @ B.T
    return np.exp(-gamma * squared.astype(float))
