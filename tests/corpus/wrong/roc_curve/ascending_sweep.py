# origin: blind
# subtle: no
# mistake: low-scores-flagged
"""Flags the lowest scores first, which mirrors the curve."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(scores)
    hit = y_true[order] == 1
    ends = np.append(np.diff(scores[order]) != 0, True)
    tps = np.cumsum(hit)[ends]
    fps = np.cumsum(~hit)[ends]
    return np.r_[0, fps / fps[-1]], np.r_[0, tps / tps[-1]]
