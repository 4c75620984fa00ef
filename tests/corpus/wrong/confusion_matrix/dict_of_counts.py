# origin: informed
# subtle: no
# mistake: flat-counts
"""Returns the counts by name."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    tn, fp, fn, tp = np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4)
    return {"TP": tp, "FP": fp, "FN": fn, "TN": tn}
