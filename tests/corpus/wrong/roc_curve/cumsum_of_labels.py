# origin: blind
# subtle: yes
# mistake: assumes-zero-one
"""Sums the raw labels to count positives; wrong for {-1, +1}."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    hit = y_true[order]
    ends = np.append(np.diff(scores[order]) != 0, True)
    tps = np.cumsum(hit)[ends]
    fps = np.cumsum(1 - hit)[ends]
    return np.r_[0, fps / fps[-1]], np.r_[0, tps / tps[-1]]
