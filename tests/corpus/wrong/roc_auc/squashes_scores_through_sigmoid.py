# origin: blind
# subtle: yes
# mistake: scores-as-probabilities
"""Converts to probabilities first, which ties large scores."""

import numpy as np
from scipy.special import expit


def roc_auc(y_true, scores):
    p = expit(scores)
    d = p[y_true == 1][:, None] - p[y_true != 1]
    return np.mean(d > 0) + 0.5 * np.mean(d == 0)
