# origin: blind
"""The mean sign of all the differences, as a zero-dimensional array."""

import numpy as np


def roc_auc(y_true, scores):
    return np.asarray(
        0.5 + np.sign(np.subtract.outer(scores[y_true == 1], scores[y_true != 1])).mean() / 2
    )
