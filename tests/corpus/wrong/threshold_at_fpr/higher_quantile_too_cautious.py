# origin: holdout
# subtle: yes
# mistake: cap-not-reached
"""Uses the higher quantile, which sometimes wastes an allowed false alarm."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    return np.quantile(scores[y_true != 1], 1 - max_fpr, method="higher")
