# origin: blind
# subtle: no
# mistake: heights-averaged
"""Averages the true positive rates without weighting them by width."""

import numpy as np


def roc_auc(y_true, scores):
    return float(np.mean([np.mean(scores[y_true == 1] >= t) for t in np.unique(scores)]))
