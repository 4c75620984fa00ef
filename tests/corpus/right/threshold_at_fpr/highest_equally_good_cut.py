# origin: holdout
"""Returns a threshold just under the lowest catchable positive, or infinity."""

import math

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = scores[y_true != 1]
    ok = [p for p in scores[y_true == 1] if np.mean(neg >= p) <= max_fpr]
    return np.nextafter(float(min(ok)), -np.inf) if ok else math.inf
