# origin: blind
"""Indexes an array of words, so the result is a NumPy string."""

import numpy as np


def diagnose(train_error, validation_error, target_error, max_gap):
    words = np.array([["fine", "high variance"], ["high bias", "both"]])
    return words[int(train_error > target_error), int(validation_error - train_error > max_gap)]
