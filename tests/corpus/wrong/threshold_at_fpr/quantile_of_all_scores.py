# origin: informed
# subtle: no
# mistake: all-samples-counted
"""Takes a quantile of both classes."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    return np.percentile(scores, 100 * (1 - max_fpr))
