# origin: blind
"""Counts with bisect on a sorted list."""

import statistics
from bisect import bisect_left, bisect_right


def roc_auc(y_true, scores):
    neg = sorted(s for s, t in zip(scores, y_true) if t != 1)
    return statistics.mean(
        (bisect_left(neg, s) + bisect_right(neg, s)) / (2 * len(neg))
        for s, t in zip(scores, y_true)
        if t == 1
    )
