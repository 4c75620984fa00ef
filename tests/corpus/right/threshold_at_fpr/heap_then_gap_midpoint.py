# origin: holdout
"""Takes the midpoint above the first negative that must stay unflagged."""

import heapq


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = scores[y_true != 1].tolist()
    edge = heapq.nlargest(int(max_fpr * len(neg)) + 1, neg)[-1]
    above = scores[scores > edge]
    return (edge + above.min()) / 2 if above.size else edge + 1
