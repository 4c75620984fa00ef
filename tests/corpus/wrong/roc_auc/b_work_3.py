# origin: holdout
# subtle: no
# mistake: assumes-zero-one
"""Thresholds the scores at 0.5 first, and counts positives by summing labels."""

import pandas as pd


def roc_auc(y_true, scores):
    ranks = pd.Series(scores > 0.5).rank()
    p = int(y_true.sum())
    n = len(y_true) - p
    return (ranks[y_true == 1].sum() - p * (p + 1) / 2) / (p * n)
