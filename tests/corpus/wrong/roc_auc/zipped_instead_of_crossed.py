# origin: holdout
# subtle: no
# mistake: pairs-zipped
"""Zips the classes instead of forming all pairs."""

import numpy as np


def roc_auc(y_true, scores):
    return np.mean(
        [
            1.0 if p > n else 0.5 if p == n else 0.0
            for p, n in zip(scores[y_true == 1], scores[y_true != 1])
        ]
    )
