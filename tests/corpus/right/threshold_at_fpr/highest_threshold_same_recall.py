# origin: blind
"""Returns the highest candidate that still has the best recall."""

import math

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    options = [t for t in scores.tolist() + [-math.inf, math.inf] if np.mean(neg > t) <= max_fpr]
    return max(options, key=lambda t: (np.sum(pos > t), t))
