# origin: blind
# subtle: yes
# mistake: inclusive-threshold
"""Takes a roc_curve threshold, made for >=; under > it loses the positive on it."""

import numpy as np
from sklearn import metrics


def threshold_at_fpr(y_true, scores, max_fpr):
    fpr, tpr, thresholds = metrics.roc_curve(y_true, scores, drop_intermediate=False)
    return thresholds[np.argmax(np.where(fpr <= max_fpr, tpr, -1))]
