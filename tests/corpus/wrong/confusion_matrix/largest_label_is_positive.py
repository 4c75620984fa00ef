# origin: blind
# subtle: yes
# mistake: absent-class
"""Takes the largest label seen as positive; wrong when all labels are negative."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    positive = max(y_true.max(), y_pred.max())
    t, p = y_true == positive, y_pred == positive
    tn, fp = np.sum(~t & ~p), np.sum(~t & p)
    fn, tp = np.sum(t & ~p), np.sum(t & p)
    return np.array([[tn, fp], [fn, tp]])
