# origin: blind
# subtle: yes
# mistake: allowance-rounded-up
"""Rounds the allowed count to the nearest integer."""


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = sorted(scores[y_true != 1], reverse=True)
    return neg[min(round(max_fpr * len(neg)), len(neg) - 1)]
