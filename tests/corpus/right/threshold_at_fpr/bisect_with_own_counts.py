# origin: blind
"""Bisects the scores, using the earlier confusion_matrix."""

from bisect import bisect_left

import numpy as np

from .ex05_metrics import confusion_matrix


def threshold_at_fpr(y_true, scores, max_fpr):
    truth = (y_true == 1).astype(int)

    def allowed(threshold):
        (tn, fp), _ = confusion_matrix(truth, (scores > threshold).astype(int))
        return bool(fp / (tn + fp) <= max_fpr)

    candidates = np.unique(scores)
    return candidates[bisect_left(candidates, True, key=allowed)]
