# origin: informed
# subtle: no
# mistake: missing-end-point ties-split
"""Two mistakes at once: no origin, and one step for each sample."""

import numpy as np


def roc_curve(y_true, scores):
    hit = y_true[np.argsort(-scores)] == 1
    return np.cumsum(~hit) / np.sum(~hit), np.cumsum(hit) / np.sum(hit)
