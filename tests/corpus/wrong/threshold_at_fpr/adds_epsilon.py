# origin: blind
# subtle: yes
# mistake: margin-added
"""Adds 1e-6 for safety; loses a positive that is just above the deciding negative."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    allowed = int(max_fpr * len(negatives))
    return negatives[allowed] + 1e-6
