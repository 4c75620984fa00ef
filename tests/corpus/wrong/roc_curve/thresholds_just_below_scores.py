# origin: holdout
# subtle: yes
# mistake: close-scores-merged
"""Steps a fixed 1e-6 below each score, merging close ones."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.r_[np.inf, np.unique(scores)[::-1] - 1e-6]
    return [np.mean(scores[y_true != 1] > c) for c in cuts], [
        np.mean(scores[y_true == 1] > c) for c in cuts
    ]
