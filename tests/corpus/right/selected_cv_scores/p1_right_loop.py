# origin: holdout
"""Fits fresh clones in each fold."""

import numpy as np
from sklearn.base import clone


def selected_cv_scores(selector, model, X, y, splits):
    scores = []
    for train, test in splits:
        chooser = clone(selector).fit(X[train], y[train])
        fitted = clone(model).fit(chooser.transform(X[train]), y[train])
        scores.append(fitted.score(chooser.transform(X[test]), y[test]))
    return np.array(scores)
