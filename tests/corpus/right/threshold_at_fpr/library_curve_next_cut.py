# origin: blind
"""Reads the first forbidden point off the library's ROC curve."""

import numpy as np
from sklearn.metrics import roc_curve


def threshold_at_fpr(y_true, scores, max_fpr):
    fpr, _, cuts = roc_curve(y_true, scores, drop_intermediate=False)
    return cuts[np.argmax(fpr > max_fpr)]
