# origin: holdout
"""Looks the verdict up in an array."""

import numpy as np


def diagnose(train_error, validation_error, target_error, max_gap):
    names = np.array(["fine", "high bias", "high variance", "both"])
    bias = int(train_error > target_error)
    variance = int(validation_error - train_error > max_gap)
    return names[bias + 2 * variance]
