# origin: blind
# subtle: yes
# mistake: cap-not-reached
"""Stops one negative early; loses positives that lie between the two negatives."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    allowed = int(max_fpr * len(negatives))
    return negatives[max(allowed - 1, 0)]
