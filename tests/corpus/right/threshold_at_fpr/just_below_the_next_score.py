# origin: blind
"""Goes one float below the next higher score."""

import math

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = np.sort(scores[y_true != 1])[::-1]
    cut = neg[math.floor(max_fpr * len(neg))]
    above = scores[scores > cut]
    return np.nextafter(float(above.min()), -np.inf) if above.size else cut + 1
