# origin: holdout
# subtle: no
# mistake: thresholds-skipped
"""Keeps one point per false positive rate, losing vertical steps."""

import numpy as np


def roc_curve(y_true, scores):
    points = {}
    for c in sorted(set(scores), reverse=True):
        points[np.mean(scores[y_true != 1] >= c)] = np.mean(scores[y_true == 1] >= c)
    return [0, *points], [0, *points.values()]
