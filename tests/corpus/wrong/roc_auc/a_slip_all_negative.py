# origin: blind
# subtle: no
# mistake: none
"""<= for <: every sample counts as a negative."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true <= 1][None, :]
    return np.mean(pos > neg) + 0.5 * np.mean(pos == neg)
