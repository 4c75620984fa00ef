# origin: blind
# subtle: no
# mistake: none-as-value
"""Keeps the result of ndarray.sort, which is None, and so raises."""


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1].sort()
    allowed = int(max_fpr * len(negatives))
    return negatives[-allowed - 1]
