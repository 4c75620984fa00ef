# origin: blind
# unusual result
"""A pandas crosstab, filled out to 2 x 2 and returned as a DataFrame."""

import pandas as pd


def confusion_matrix(y_true, y_pred):
    table = pd.crosstab((y_true == 1).astype(int), (y_pred == 1).astype(int))
    return table.reindex(index=[0, 1], columns=[0, 1], fill_value=0)
