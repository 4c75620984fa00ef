# origin: blind
"""Counts both classes per distinct score with pandas and returns a 2 x m array."""

import numpy as np
import pandas as pd


def roc_curve(y_true, scores):
    table = pd.DataFrame({"score": scores, "negative": y_true != 1, "positive": y_true == 1})
    counts = table.groupby("score").sum().sort_index(ascending=False)
    rates = (counts.cumsum() / counts.sum()).to_numpy()
    return np.vstack([[0.0, 0.0], rates]).T
