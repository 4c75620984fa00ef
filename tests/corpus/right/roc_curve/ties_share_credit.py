# origin: blind
"""One point per sample: a tied group walks its diagonal in equal, collinear steps."""

import numpy as np


def roc_curve(y_true, scores):
    _, group, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    share = np.repeat(np.bincount(group, weights=y_true == 1) / sizes, sizes)
    fp, tp = np.r_[0, np.cumsum(1 - share)], np.r_[0, np.cumsum(share)]
    return fp / fp[-1], tp / tp[-1]
