# origin: informed
# subtle: no
# mistake: extra-results
"""Also returns the recall."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = np.sort(scores[y_true != 1])[::-1]
    cut = negatives[int(max_fpr * len(negatives))]
    return cut, np.mean(scores[y_true == 1] > cut)
