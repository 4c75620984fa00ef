# origin: blind
"""Fits deep copies and returns a pandas Series."""

import copy

import pandas as pd


def cross_val_scores(model, X, y, splits):
    results = {}
    for number, (train, validation) in enumerate(splits):
        fitted = copy.deepcopy(model).fit(X.take(train, axis=0), y.take(train))
        results[number] = fitted.score(X.take(validation, axis=0), y.take(validation))
    return pd.Series(results, name="accuracy")
