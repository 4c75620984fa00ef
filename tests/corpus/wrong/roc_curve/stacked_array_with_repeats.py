# origin: blind
# subtle: yes
# mistake: points-unordered ties-split
"""Adds two points for every sample, so the curve backtracks at a tie."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    points = []
    for t in sorted(scores, reverse=True):
        points += [((neg > t).mean(), (pos > t).mean()), ((neg >= t).mean(), (pos >= t).mean())]
    return np.array(points).T
