# origin: blind
"""Bisects the real line until the floats run out."""

import math

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1]
    low, high = math.nextafter(float(scores.min()), -math.inf), float(scores.max())
    while low < (middle := low / 2 + high / 2) < high:
        if np.count_nonzero(negatives > middle) <= max_fpr * len(negatives):
            high = middle
        else:
            low = middle
    return high
