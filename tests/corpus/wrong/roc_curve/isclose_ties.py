# origin: blind
# subtle: yes
# mistake: close-scores-merged
"""Finds ties with isclose; merges distinct scores that are nearly equal."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    hit = y_true[order] == 1
    ends = np.append(~np.isclose(scores[order][1:], scores[order][:-1]), True)
    tps = np.cumsum(hit)[ends]
    fps = np.cumsum(~hit)[ends]
    return np.r_[0, fps / fps[-1]], np.r_[0, tps / tps[-1]]
