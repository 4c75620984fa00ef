# origin: holdout
"""Groups by score and accumulates."""

import numpy as np
import pandas as pd


def roc_curve(y_true, scores):
    frame = pd.DataFrame({"score": scores, "pos": y_true == 1, "neg": y_true != 1})
    steps = frame.groupby("score").sum().iloc[::-1].cumsum()
    rates = steps / steps.iloc[-1]
    return np.append(0, rates["neg"]), np.append(0, rates["pos"])
