# origin: blind
# subtle: no
# mistake: pairs-zipped
"""Compares each positive with only one negative."""

import numpy as np


def roc_auc(y_true, scores):
    return np.mean(
        [
            1 if p > n else 0.5 if p == n else 0
            for p, n in zip(scores[y_true == 1], scores[y_true != 1])
        ]
    )
