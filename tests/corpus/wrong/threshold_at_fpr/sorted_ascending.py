# origin: blind
# subtle: no
# mistake: wrong-end
"""Counts from the lowest negative; flags almost all of them."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])
    allowed = int(max_fpr * len(negatives))
    return negatives[allowed]
