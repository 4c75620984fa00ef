# origin: informed
# subtle: no
# mistake: index-wraps
"""Indexes from the end with the allowed count, which may be 0."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])
    allowed = int(max_fpr * len(negatives))
    return negatives[-allowed]
