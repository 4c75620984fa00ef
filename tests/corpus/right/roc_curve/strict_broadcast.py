# origin: blind
"""Broadcasts a strict comparison, ending at minus infinity; returns float32."""

import numpy as np


def roc_curve(y_true, scores):
    flagged = scores[None, :] > np.r_[np.unique(scores)[::-1], -np.inf][:, None]
    return flagged[:, y_true < 1].mean(axis=1).astype(np.float32), flagged[:, y_true == 1].mean(
        axis=1
    ).astype(np.float32)
