# origin: blind
# subtle: no
# mistake: all-samples-counted
"""Works out the allowed false alarms from the number of all samples."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = scores[y_true != 1]
    for t in np.sort(neg):
        if np.sum(neg > t) / len(scores) <= max_fpr:
            return t
