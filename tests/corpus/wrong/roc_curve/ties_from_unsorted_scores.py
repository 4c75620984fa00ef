# origin: blind
# subtle: yes
# mistake: ties-split
"""Looks for ties in the unsorted scores; wrong only when some scores tie."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    hit = y_true[order] == 1
    ends = np.append(np.diff(scores) != 0, True)
    tps = np.cumsum(hit)[ends]
    fps = np.cumsum(~hit)[ends]
    return np.r_[0, fps / fps[-1]], np.r_[0, tps / tps[-1]]
