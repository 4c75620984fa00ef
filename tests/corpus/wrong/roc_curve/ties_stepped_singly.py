# origin: blind
# subtle: yes
# mistake: ties-split
"""Steps one sample at a time; makes a staircase when both classes share a score."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    hit = y_true[order] == 1
    tps = np.cumsum(hit)
    fps = np.cumsum(~hit)
    return np.r_[0, fps / fps[-1]], np.r_[0, tps / tps[-1]]
