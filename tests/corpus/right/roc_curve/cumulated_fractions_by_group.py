# origin: blind
"""Adds up fractions by groups of scores, so that the end is one only up to rounding."""

import numpy as np
import pandas as pd


def roc_curve(y_true, scores):
    frame = pd.DataFrame(
        {
            "s": scores,
            "p": (y_true == 1) / np.sum(y_true == 1),
            "n": (y_true != 1) / np.sum(y_true != 1),
        }
    )
    total = frame.groupby("s").sum().iloc[::-1].cumsum()
    return [0] + total.n.tolist(), [0] + total.p.tolist()
