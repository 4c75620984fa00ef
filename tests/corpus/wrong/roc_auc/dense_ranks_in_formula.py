# origin: blind
# subtle: yes
# mistake: ties-split
"""Uses dense ranks in the rank-sum formula."""

import numpy as np


def roc_auc(y_true, scores):
    ranks = np.unique(scores, return_inverse=True)[1] + 1
    p = np.sum(y_true == 1)
    return (ranks[y_true == 1].sum() - p * (p + 1) / 2) / (p * (len(scores) - p))
