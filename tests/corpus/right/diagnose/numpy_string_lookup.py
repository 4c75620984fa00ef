# origin: blind
"""Returns a NumPy string from a table."""

import numpy as np


def diagnose(train_error, validation_error, target_error, max_gap):
    names = np.array([["fine", "high variance"], ["high bias", "both"]])
    return names[int(train_error > target_error), int(validation_error > train_error + max_gap)]
