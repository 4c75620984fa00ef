# origin: blind
# subtle: no
# mistake: rows-as-columns
"""Indexes a DataFrame with row numbers as if they were columns, which raises."""

import numpy as np
import pandas as pd


def cross_val_scores(model, X, y, splits):
    features, labels = pd.DataFrame(X), pd.Series(y)
    scores = []
    for train, test in splits:
        model.fit(features[train], labels[train])
        scores.append(model.score(features[test], labels[test]))
    return np.array(scores)
