# origin: holdout
# mistake: intercept-subtracted labels-for-scores
# subtle: no
"""Subtracts b, and returns only signs."""

import numpy as np


def kernel_scores(alpha, y, b, K):
    return np.sign((alpha * y) @ K - b)
