# origin: holdout
# subtle: no
# mistake: ties-split
"""Uses dense ranks in the rank-sum formula."""

import numpy as np


def roc_auc(y_true, scores):
    r, p = np.unique(scores, return_inverse=True)[1] + 1, np.sum(y_true == 1)
    return (r[y_true == 1].sum() - p * (p + 1) / 2) / (p * (len(r) - p))
