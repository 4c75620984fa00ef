# origin: blind
# subtle: yes
# mistake: ties-split tie-not-half
"""- for +: tied pairs are subtracted."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true < 1][None, :]
    return np.mean(pos > neg) - 0.5 * np.mean(pos == neg)
