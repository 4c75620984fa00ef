# origin: informed
# subtle: no
# mistake: float-as-index
"""Indexes with the float that np.floor gives."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = sorted(scores[y_true != 1], reverse=True)
    return negatives[np.floor(max_fpr * len(negatives))]
