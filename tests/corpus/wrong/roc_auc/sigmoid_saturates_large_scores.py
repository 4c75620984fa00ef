# origin: holdout
# subtle: yes
# mistake: scores-as-probabilities
"""Squashes scores first, which ties the large ones."""

import numpy as np
from scipy.special import expit


def roc_auc(y_true, scores):
    p = expit(scores)
    return (np.sign(p[y_true == 1][:, None] - p[y_true != 1]).mean() + 1) / 2
