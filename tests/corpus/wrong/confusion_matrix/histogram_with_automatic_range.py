# origin: holdout
# subtle: yes
# mistake: absent-class
"""Lets histogram2d choose its range, which misplaces a lone negative class."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return np.histogram2d(y_true, y_pred, bins=2)[0].astype(int)
