# origin: blind
# subtle: yes
# mistake: label-coding
"""Looks for negatives labelled 0; raises for {-1, +1} labels."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true == 0])[::-1]
    allowed = int(max_fpr * len(negatives))
    return negatives[allowed]
