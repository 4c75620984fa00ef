# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 rows."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    y_true, scores = y_true[:1000], scores[:1000]
    negatives = np.sort(scores[y_true != 1])[::-1]
    return negatives[int(max_fpr * len(negatives))]
