# origin: informed
# subtle: no
# mistake: cap-unused
"""Stops at the first threshold that keeps the cap."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    return next(cut for cut in negatives if np.mean(negatives > cut) <= max_fpr)
