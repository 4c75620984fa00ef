# origin: blind
"""Uses a pandas cross table filled out to two by two."""

import pandas as pd


def confusion_matrix(y_true, y_pred):
    table = pd.crosstab(y_true > 0, y_pred > 0)
    return table.reindex(index=[False, True], columns=[False, True], fill_value=0).to_numpy()
