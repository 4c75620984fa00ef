# origin: blind
# subtle: yes
# mistake: ties-split tie-not-half
"""Breaks tied ranks by position; wrong when both classes share a score."""


def roc_auc(y_true, scores):
    ranks = scores.argsort().argsort() + 1
    n_pos = int((y_true == 1).sum())
    n_neg = len(y_true) - n_pos
    u = ranks[y_true == 1].sum() - n_pos * (n_pos + 1) / 2
    return u / (n_pos * n_neg)
