# origin: blind
"""Looks the verdict up in a 2 x 2 array and returns a NumPy string."""

import numpy as np


def diagnose(train_error, validation_error, target_error, max_gap):
    verdicts = np.array([["fine", "high variance"], ["high bias", "both"]])
    gap = validation_error - train_error
    return verdicts[int(train_error > target_error), int(gap > max_gap)]
