# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 rows."""

import numpy as np


def roc_curve(y_true, scores):
    y_true, scores = y_true[:1000], scores[:1000]
    cuts = np.append(np.inf, np.unique(scores)[::-1])
    fpr = [np.mean(scores[y_true != 1] >= cut) for cut in cuts]
    tpr = [np.mean(scores[y_true == 1] >= cut) for cut in cuts]
    return fpr, tpr
