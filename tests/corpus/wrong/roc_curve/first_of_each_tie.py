# origin: blind
# subtle: yes
# mistake: ties-split
"""Keeps the first point of each tied run instead of the last; shows only with ties."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    hit = y_true[order] == 1
    ends = np.append(True, np.diff(scores[order]) != 0)
    tps = np.cumsum(hit)[ends]
    fps = np.cumsum(~hit)[ends]
    return np.r_[0, fps / fps[-1]], np.r_[0, tps / tps[-1]]
