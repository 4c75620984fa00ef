# origin: informed
# subtle: no
# mistake: returns-thresholds curve-backwards
"""The thresholds rise, and are returned too."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.append(np.unique(scores), np.inf)
    fpr = [np.mean(scores[y_true != 1] >= cut) for cut in cuts]
    tpr = [np.mean(scores[y_true == 1] >= cut) for cut in cuts]
    return fpr, tpr, cuts
