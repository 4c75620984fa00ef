# origin: holdout
"""Refits in place and groups the test flags with pandas."""

import numpy as np
import pandas as pd


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    pooled = np.zeros(len(y_train))
    for train, held in splits:
        model.fit(X_train[train], y_train[train])
        pooled[held] = model.decision_function(X_train[held])
    negatives = np.sort(pooled[y_train < 1])[::-1]
    cut = negatives[int(max_fpr * len(negatives))]
    model.fit(X_train, y_train)
    rates = pd.Series(model.decision_function(X_test) > cut).groupby(y_test == 1).mean()
    return cut, rates[True], rates[False]
