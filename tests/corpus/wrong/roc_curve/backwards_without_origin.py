# origin: informed
# subtle: no
# mistake: missing-end-point curve-backwards
"""The thresholds rise, and none is above every score."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.unique(scores)
    fpr = [np.mean(scores[y_true != 1] >= cut) for cut in cuts]
    tpr = [np.mean(scores[y_true == 1] >= cut) for cut in cuts]
    return fpr, tpr
