# origin: informed
# subtle: no
# mistake: rows-as-columns
"""Picks rows of a table with square brackets."""

import numpy as np
import pandas as pd


def roc_auc(y_true, scores):
    table = pd.DataFrame({"score": scores})
    high, low = table[np.flatnonzero(y_true == 1)], table[np.flatnonzero(y_true != 1)]
    return (np.sign(high.values - low.values.T).mean() + 1) / 2
