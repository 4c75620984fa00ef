# origin: blind
# subtle: yes
# mistake: ties-split tie-not-half
"""Integrates with rectangles; wrong only on the diagonal steps that ties make."""

import numpy as np
from sklearn import metrics


def roc_auc(y_true, scores):
    fpr, tpr, _ = metrics.roc_curve(y_true, scores)
    return float(np.sum(np.diff(fpr) * tpr[1:]))
