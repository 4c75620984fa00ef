# origin: blind
# subtle: yes
# mistake: margin-added size-limit
"""Tries only 100 evenly spaced thresholds."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1]
    for cut in np.linspace(scores.min(), scores.max(), 100):
        if np.mean(negatives > cut) <= max_fpr:
            break
    return cut
