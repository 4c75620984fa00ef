# origin: holdout
"""Keeps one point per sample, repeats included."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.sort(scores)[::-1]
    return np.array(
        [
            np.r_[0, 1 - np.searchsorted(np.sort(g), cuts) / len(g)]
            for g in (scores[y_true != 1], scores[y_true == 1])
        ]
    )
