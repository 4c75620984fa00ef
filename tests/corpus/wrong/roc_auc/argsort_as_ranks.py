# origin: blind
# subtle: yes
# mistake: argsort-as-ranks
"""Takes argsort for ranks; right only on already sorted, distinct scores."""

import numpy as np


def roc_auc(y_true, scores):
    ranks = np.argsort(scores) + 1
    n_pos = int((y_true == 1).sum())
    n_neg = len(y_true) - n_pos
    u = ranks[y_true == 1].sum() - n_pos * (n_pos + 1) / 2
    return u / (n_pos * n_neg)
