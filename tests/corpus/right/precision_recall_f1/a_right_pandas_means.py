# origin: blind
"""Takes conditional means in pandas and returns an array of three."""

import numpy as np
import pandas as pd


def precision_recall_f1(y_true, y_pred):
    table = pd.DataFrame({"actual": y_true == 1, "flagged": y_pred == 1})
    precision = table.loc[table["flagged"], "actual"].mean()
    recall = table.loc[table["actual"], "flagged"].mean()
    if not (precision > 0 and recall > 0):
        return np.zeros(3)
    return np.array([precision, recall, 2 / (1 / precision + 1 / recall)])
