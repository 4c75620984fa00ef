# origin: informed
# subtle: no
# mistake: tuple-as-array
"""Takes the tuple from np.where for an array."""

import numpy as np


def roc_auc(y_true, scores):
    positives, negatives = np.where(y_true == 1), np.where(y_true != 1)
    wins = (np.sign(scores[positives][:, None] - scores[negatives]) + 1) / 2
    return wins.sum() / (positives.size * negatives.size)
