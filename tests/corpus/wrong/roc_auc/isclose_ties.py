# origin: blind
# subtle: yes
# mistake: close-scores-merged
"""Counts nearly equal scores as ties; wrong for distinct scores 1e-7 apart."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true != 1][None, :]
    wins = np.where(np.isclose(pos, neg), 0.5, pos > neg).sum()
    return wins / (pos.size * neg.size)
