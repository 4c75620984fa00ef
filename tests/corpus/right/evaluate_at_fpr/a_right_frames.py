# origin: blind
"""Joins a table per fold, ranks the negatives and takes the test rates from a groupby."""

import pandas as pd
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    parts = []
    for train, held in splits:
        fitted = clone(model).fit(X_train[train], y_train[train])
        scores = fitted.decision_function(X_train[held])
        parts.append(pd.DataFrame({"score": scores, "label": y_train[held]}))
    negatives = pd.concat(parts, ignore_index=True).query("label != 1")["score"]
    share_above = (len(negatives) - negatives.rank(method="max")) / len(negatives)
    threshold = negatives[share_above <= max_fpr].min()
    flagged = clone(model).fit(X_train, y_train).decision_function(X_test) > threshold
    rates = pd.Series(flagged).groupby(y_test == 1).mean()
    return threshold, rates.loc[True], rates.loc[False]
