# origin: blind
# subtle: yes
# mistake: interpolated-quantile
"""Uses the default quantile, which interpolates; can break the budget or lose
a positive."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    return np.quantile(scores[y_true != 1], 1 - max_fpr)
