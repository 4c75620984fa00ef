# origin: blind
# subtle: yes
# mistake: absent-class
"""A bare crosstab, which shrinks when a class is absent."""

import pandas as pd


def confusion_matrix(y_true, y_pred):
    table = pd.crosstab(pd.Series(y_true, name="actual"), pd.Series(y_pred, name="predicted"))
    return table.values
