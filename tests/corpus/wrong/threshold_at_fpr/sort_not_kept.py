# origin: informed
# subtle: no
# mistake: not-sorted
"""Throws the sorted scores away."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1]
    np.sort(negatives)
    return negatives[int(max_fpr * len(negatives))]
