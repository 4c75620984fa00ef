# origin: blind
# subtle: no
# mistake: all-samples-counted
"""Takes the fraction of all samples, not of the negatives; flags too many."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    allowed = min(int(max_fpr * len(scores)), len(negatives) - 1)
    return negatives[allowed]
