# origin: blind
# subtle: no
# mistake: missing-end-point assumes-zero-one
"""Two faults: sums the labels as if they were 0/1, and leaves out the point (0, 0)."""

import numpy as np
import pandas as pd


def roc_curve(y_true, scores):
    table = pd.DataFrame({"score": scores, "tp": y_true, "fp": 1 - y_true})
    running = table.groupby("score").sum().iloc[::-1].cumsum()
    return running["fp"].values / np.sum(1 - y_true), running["tp"].values / np.sum(y_true)
