# origin: blind
# subtle: no
# mistake: none
"""Returns the range of the scores."""

import numpy as np


def roc_auc(y_true, scores):
    return float(np.ptp(scores))
