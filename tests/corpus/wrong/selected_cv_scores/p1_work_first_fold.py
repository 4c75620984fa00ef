# origin: holdout
# mistake: selected-once
# subtle: yes
"""Selects once, on the first training fold."""

import numpy as np
from sklearn.base import clone


def selected_cv_scores(selector, model, X, y, splits):
    scores = []
    first = splits[0][0]
    chooser = clone(selector).fit(X[first], y[first])
    for train, test in splits:
        fitted = clone(model).fit(chooser.transform(X[train]), y[train])
        scores.append(fitted.score(chooser.transform(X[test]), y[test]))
    return np.array(scores)
