# origin: blind
# subtle: yes
# mistake: assumes-zero-one
"""Casts labels to bool, which makes -1 positive; wrong for {-1, +1}."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    t, p = y_true.astype(bool), y_pred.astype(bool)
    tn, fp = np.sum(~t & ~p), np.sum(~t & p)
    fn, tp = np.sum(t & ~p), np.sum(t & p)
    return np.array([[tn, fp], [fn, tp]])
