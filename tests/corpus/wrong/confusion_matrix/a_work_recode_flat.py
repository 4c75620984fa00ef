# origin: blind
# subtle: no
# mistake: changed-input flat-counts
"""Two faults: recodes -1 to 0 in the caller's arrays, and returns a flat tuple of four counts."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    y_true[y_true == -1] = 0
    y_pred[y_pred == -1] = 0
    tp = np.sum(y_true * y_pred)
    fp = np.sum(y_pred) - tp
    fn = np.sum(y_true) - tp
    return len(y_true) - tp - fp - fn, fp, fn, tp
