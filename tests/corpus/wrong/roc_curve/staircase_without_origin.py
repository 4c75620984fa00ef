# origin: informed
# subtle: no
# mistake: missing-end-point ties-split
"""One step for each sample, from the first."""

import numpy as np


def roc_curve(y_true, scores):
    positive = y_true[np.argsort(-scores)] == 1
    return np.cumsum(~positive) / np.sum(~positive), np.cumsum(positive) / np.sum(positive)
