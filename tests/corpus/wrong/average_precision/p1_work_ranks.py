# origin: holdout
# mistake: ties-split ties-mishandled
# subtle: yes
"""Ranks tied samples one by one."""

import numpy as np


def average_precision(y_true, scores):
    hit = y_true[np.argsort(-scores)] == 1
    return np.mean((np.cumsum(hit) / np.arange(1, len(hit) + 1))[hit])
