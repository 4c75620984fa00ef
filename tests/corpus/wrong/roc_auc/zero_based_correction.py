# origin: blind
# subtle: no
# mistake: rank-offset
"""Subtracts n(n - 1) / 2 from one-based ranks; always 1 / n_neg too high."""

from scipy.stats import rankdata


def roc_auc(y_true, scores):
    ranks = rankdata(scores)
    n_pos = int((y_true == 1).sum())
    n_neg = len(y_true) - n_pos
    u = ranks[y_true == 1].sum() - n_pos * (n_pos - 1) / 2
    return u / (n_pos * n_neg)
