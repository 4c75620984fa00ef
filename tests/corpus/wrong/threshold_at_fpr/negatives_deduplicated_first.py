# origin: blind
# subtle: yes
# mistake: ties-merged
"""Ranks the distinct negative scores, losing the ties."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = np.unique(scores[y_true != 1])[::-1]
    return neg[int(max_fpr * len(neg))]
