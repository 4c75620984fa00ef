# origin: holdout
"""Looks up a NumPy string."""

import numpy as np


def diagnose(train_error, validation_error, target_error, max_gap):
    return np.array([["fine", "high variance"], ["high bias", "both"]])[
        int(train_error > target_error), int(validation_error > train_error + max_gap)
    ]
