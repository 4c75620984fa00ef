# origin: informed
# subtle: yes
# mistake: float-labels
"""Applies & to the labels; raises on floats."""

import numpy as np


def roc_curve(y_true, scores):
    hit = (y_true.clip(0) & 1) == 1
    pos, neg = scores[hit], scores[~hit]
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return fpr, tpr
