# origin: blind
# subtle: yes
# mistake: ties-split
"""Records the point after the first member of each tie instead of the last."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    pos = y_true[order] == 1
    _, first = np.unique(-scores[order], return_index=True)
    return np.r_[0, np.cumsum(~pos)[first] / (~pos).sum(), 1], np.r_[
        0, np.cumsum(pos)[first] / pos.sum(), 1
    ]
