# origin: informed
# subtle: no
# mistake: none-as-value
"""Keeps the None that list.sort returns."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = list(scores[y_true != 1]).sort(reverse=True)
    return negatives[int(max_fpr * np.sum(y_true != 1))]
