# origin: blind
"""Finds the lowest allowed cut with pandas, then moves halfway up to the next score."""

import pandas as pd


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = pd.Series(scores[y_true != 1])
    cut = negatives.nlargest(int(max_fpr * len(negatives)) + 1).iloc[-1]
    higher = scores[scores > cut]
    if len(higher) == 0:
        return cut + 1.0
    return (cut + higher.min()) / 2
