# origin: blind
# subtle: no
# mistake: scores-as-probabilities
"""Assumes probabilities, and scans only from 0 to 1 in steps of 0.01."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1]
    for t in np.arange(0, 1.01, 0.01):
        if np.mean(negatives > t) <= max_fpr:
            return t
    return 1.0
