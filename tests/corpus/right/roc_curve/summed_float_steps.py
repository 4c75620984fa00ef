# origin: blind
"""Adds up float steps, so the last point is (1, 1) only up to rounding."""

import numpy as np


def roc_curve(y_true, scores):
    rank = np.unique(-scores, return_inverse=True)[1] + 1
    negative, positive = y_true != 1, y_true == 1
    return [np.bincount(rank, weights=side / side.sum()).cumsum() for side in (negative, positive)]
