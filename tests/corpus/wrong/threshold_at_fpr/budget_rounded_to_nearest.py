# origin: blind
# subtle: yes
# mistake: allowance-rounded-up
"""Rounds the allowed count; over budget when its fraction is above one half."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    allowed = min(round(max_fpr * len(negatives)), len(negatives) - 1)
    return negatives[allowed]
