# origin: blind
# subtle: yes
# mistake: size-limit thresholds-skipped
"""Thins the thresholds to 1,000 when there are more."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.unique(scores)[::-1]
    if len(cuts) > 1000:
        cuts = cuts[np.linspace(0, len(cuts) - 1, 1000).astype(int)]
    fpr = [np.mean(scores[y_true != 1] >= cut) for cut in cuts]
    tpr = [np.mean(scores[y_true == 1] >= cut) for cut in cuts]
    return np.array([0.0] + fpr), np.array([0.0] + tpr)
