# origin: blind
# subtle: yes
# mistake: changed-input
"""Rewrites -1 as 0 in the caller's arrays; the counts are right."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    y_true[y_true == -1] = 0
    y_pred[y_pred == -1] = 0
    t, p = y_true == 1, y_pred == 1
    tn, fp = np.sum(~t & ~p), np.sum(~t & p)
    fn, tp = np.sum(t & ~p), np.sum(t & p)
    return np.array([[tn, fp], [fn, tp]])
