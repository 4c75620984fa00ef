# origin: informed
# subtle: no
# mistake: area-rescaled
"""Gives the Gini coefficient."""

import numpy as np


def roc_auc(y_true, scores):
    return np.sign(scores[y_true == 1][:, None] - scores[y_true != 1]).mean()
