# origin: informed
# subtle: no
# mistake: transposed-matrix absent-class
"""A bare crosstab, with the predictions down the rows."""

import pandas as pd


def confusion_matrix(y_true, y_pred):
    return pd.crosstab(y_pred, y_true).to_numpy()
