# origin: blind
# subtle: yes
# mistake: scores-assumed-positive
"""Keeps the threshold at or above 0; loses positives with negative scores."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    allowed = int(max_fpr * len(negatives))
    return max(negatives[allowed], 0.0)
