# origin: blind
"""Halfway between the deciding negative and the next score up."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])
    low = negatives[-1 - int(max_fpr * len(negatives))]
    above = scores[scores > low]
    if not len(above):
        return low + 1
    middle = (low + above.min()) / 2
    return middle if middle < above.min() else low
