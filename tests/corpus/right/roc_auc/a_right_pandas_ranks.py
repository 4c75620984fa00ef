# origin: blind
"""The Mann-Whitney statistic from pandas' average ranks."""

import pandas as pd


def roc_auc(y_true, scores):
    ranks = pd.Series(scores).rank()
    n_pos = int((y_true == 1).sum())
    n_neg = len(y_true) - n_pos
    auc = (ranks[y_true == 1].sum() - n_pos * (n_pos + 1) / 2) / (n_pos * n_neg)
    return auc
