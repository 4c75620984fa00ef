# origin: informed
# subtle: no
# mistake: precision-formula
"""Takes accuracy for precision."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    real, said = y_true == 1, y_pred == 1
    tp = np.sum(real & said)
    if not tp:
        return 0.0, 0.0, 0.0
    p, r = np.mean(real == said), tp / real.sum()
    return p, r, 2 * p * r / (p + r)
