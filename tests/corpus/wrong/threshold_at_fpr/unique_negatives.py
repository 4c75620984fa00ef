# origin: blind
# subtle: yes
# mistake: ties-merged
"""Sorts with np.unique, which drops duplicates; wrong when negatives tie."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.unique(scores[y_true != 1])[::-1]
    allowed = int(max_fpr * len(negatives))
    return negatives[allowed]
