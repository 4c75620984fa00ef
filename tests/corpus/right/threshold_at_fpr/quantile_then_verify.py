# origin: blind
"""Starts from a quantile below the answer, and climbs until the rule holds."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1]
    threshold = np.quantile(negatives, max(0.0, 1 - max_fpr - 2 / len(negatives)), method="lower")
    while np.mean(negatives > threshold) > max_fpr:
        threshold = negatives[negatives > threshold].min()
    return np.asarray(threshold)
