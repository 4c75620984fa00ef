# origin: holdout
"""Cross-tabulates and fills in absent classes."""

import pandas as pd


def confusion_matrix(y_true, y_pred):
    table = pd.crosstab((y_true > 0).astype(int), (y_pred > 0).astype(int))
    table = table.reindex(index=[0, 1], columns=[0, 1], fill_value=0)
    return table.to_numpy(dtype=float)
