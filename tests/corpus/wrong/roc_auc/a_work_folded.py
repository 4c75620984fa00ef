# origin: blind
# subtle: yes
# mistake: auc-folded
"""Flips an area below one half, as some packages do."""

import pandas as pd


def roc_auc(y_true, scores):
    ranks = pd.Series(scores).rank()
    n_pos = int((y_true == 1).sum())
    n_neg = len(y_true) - n_pos
    auc = (ranks[y_true == 1].sum() - n_pos * (n_pos + 1) / 2) / (n_pos * n_neg)
    return max(auc, 1 - auc)
