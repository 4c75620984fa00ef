# origin: blind
"""Binary searches; returns a single array with two rows."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.r_[np.inf, np.unique(scores)[::-1]]
    groups = np.sort(scores[y_true != 1]), np.sort(scores[y_true == 1])
    return np.array([1 - np.searchsorted(group, cuts) / len(group) for group in groups])
