# origin: blind
# subtle: no
# mistake: fixed-thresholds scores-as-probabilities
"""Tries 101 thresholds from 1 down to 0, as if the scores were probabilities."""

import numpy as np


def roc_curve(y_true, scores):
    positives = [s for s, label in zip(scores, y_true) if label == 1]
    negatives = [s for s, label in zip(scores, y_true) if label != 1]
    fpr, tpr = [0], [0]
    for threshold in np.linspace(1, 0, 101):
        fpr.append(sum(1 for s in negatives if s >= threshold) / len(negatives))
        tpr.append(sum(1 for s in positives if s >= threshold) / len(positives))
    return fpr, tpr
